import type { Clause, Criterion } from '../../reports/record.js';
import type { Policy } from '../../settings/policy.js';
import { defineText, type Message, type Text } from '../../text/messages.js';

export interface ClauseRow {
  readonly weight: number;
  /** Completes "The server must …". */
  readonly must: Text;
  /** The usual cause of a failure. */
  readonly hint: Text;
}

export interface ClauseDefinition extends Omit<Clause, 'applies'> {
  readonly hint: Message;
}

export function defineClauses(
  game: string,
  criterion: string,
  rows: Readonly<Record<string, ClauseRow>>,
): ClauseDefinition[] {
  return Object.entries(rows).map(([id, { weight, must, hint }]) => ({
    id,
    criterion,
    weight,
    title: defineText(`${game}.clause.${id}`, must),
    hint: defineText(`${game}.hint.${id}`, hint),
  }));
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
