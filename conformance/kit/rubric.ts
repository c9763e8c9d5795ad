import type { Message } from '../../text/messages.js';
import type { ClauseDefinition } from '../engine/rubric.js';
import type { Rubric } from '../engine/run.js';
import { must, mustBeObject, NAME } from './mistakes.js';
import { type Wording, worded } from './wording.js';

export interface ClauseRow {
  /** Completes "The server must …". */
  readonly must: Wording;
  /** The usual cause of a failure. */
  readonly hint?: Wording;
  /** Its share of its criterion's points. The default is 1. */
  readonly weight?: number;
}

/** By id. A wording alone is a clause's `must`. */
export type Clauses = Readonly<Record<string, Wording | ClauseRow>>;

export interface CriterionRow {
  readonly title: Wording | Message;
  /** Its points. */
  readonly weight: number;
  readonly clauses: Clauses;
}

function checkedWeight(weight: number, id: string): number {
  must(typeof weight === 'number' && weight >= 0 && weight <= 1000, `${id}: "weight"`, 'weight');
  return weight;
}

export function clauseFrom(id: string, given: Wording | ClauseRow, criterion: string): ClauseDefinition {
  must(NAME.test(id), `"${id}"`, 'name');
  const row = typeof given === 'object' && given !== null && !('en' in given) ? given : { must: given };
  mustBeObject(row, id, ['must', 'hint', 'weight']);
  return {
    id,
    criterion,
    weight: checkedWeight(row.weight ?? 1, id),
    title: worded(row.must, `${id}: "must"`),
    hint: row.hint === undefined ? null : worded(row.hint, `${id}: "hint"`),
  };
}

/** `byHand` is what the teacher judges, which the reports only list. */
export function defineRubric(
  criteria: Readonly<Record<string, CriterionRow>>,
  byHand: readonly (Wording | Message)[] = [],
): Rubric {
  const rows = Object.entries(criteria);
  for (const [id, row] of rows) {
    mustBeObject(row, id, ['title', 'weight', 'clauses']);
    mustBeObject(row.clauses, '"clauses"');
  }
  must(Array.isArray(byHand), '"byHand"', 'list');
  return {
    criteria: rows.map(([id, { title, weight }]) => ({
      id,
      title: worded(title, `${id}: "title"`),
      weight: checkedWeight(weight, id),
    })),
    clauses: rows.flatMap(([criterion, { clauses }]) =>
      Object.entries(clauses).map(([id, row]) => clauseFrom(id, row, criterion)),
    ),
    byHand: byHand.map((each) => worded(each, '"byHand"')),
  };
}
