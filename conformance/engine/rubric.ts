import type { Clause, Criterion } from '../../reports/record.js';
import type { Policy } from '../../settings/policy.js';
import type { Message } from '../../text/messages.js';

export interface ClauseDefinition extends Omit<Clause, 'applies'> {
  /** The usual cause of a failure. */
  readonly hint: Message | null;
}

/** The rubric as a teacher's policy weighs it. `inapplicable` are clauses that this run cannot judge at all. */
export function applyPolicy(
  criteria: readonly Criterion[],
  clauses: readonly ClauseDefinition[],
  { weights, without }: Policy,
  inapplicable: readonly string[],
): { criteria: Criterion[]; clauses: Clause[] } {
  return {
    criteria: criteria.map((criterion) => ({
      ...criterion,
      weight: weights.criteria[criterion.id] ?? criterion.weight,
      rubricWeight: criterion.weight,
    })),
    clauses: clauses.map(({ id, criterion, title, weight }) => ({
      id,
      criterion,
      title,
      weight: weights.clauses[id] ?? weight,
      rubricWeight: weight,
      judgeable: !inapplicable.includes(id),
      applies: !without.includes(id) && !inapplicable.includes(id),
    })),
  };
}
