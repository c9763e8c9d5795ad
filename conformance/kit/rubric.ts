import type { Criterion } from '../../reports/record.js';
import { defineTexts, type Message, say } from '../../text/messages.js';
import type { ClauseDefinition } from '../engine/rubric.js';
import type { Rubric } from '../engine/run.js';
import { must, mustBeObject, NAME } from './mistakes.js';
import { type Wording, worded } from './wording.js';

export interface ClauseRow {
  /** Completes "The server must …". */
  readonly must: Wording | Message;
  /** The usual cause of a failure. */
  readonly hint?: Wording | Message;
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

/** Something that the teacher judges. With a `weight`, a class's grades have those points for the teacher to give. */
export type ByHand = Wording | { readonly title: Wording; readonly weight: number };

const texts = defineTexts('kit.rubric', {
  worth: { en: '{title} ({points|# point|# points})', es: '{title} ({points|# punto|# puntos})' },
});

function handRow(given: ByHand | Message): { line: Message; criteria: Criterion[] } {
  const isWeighed = typeof given === 'object' && given !== null && 'weight' in given;
  if (!isWeighed) return { line: worded(given, '"byHand"'), criteria: [] };
  mustBeObject(given, '"byHand"', ['title', 'weight']);
  const [title, weight] = [worded(given.title, '"byHand": "title"'), checkedWeight(given.weight, '"byHand"')];
  return {
    line: texts.worth({ title, points: weight }),
    criteria: [{ id: `by hand: ${say(title, 'en')}`, title, weight }],
  };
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

export function defineRubric(
  criteria: Readonly<Record<string, CriterionRow>>,
  byHand: readonly (ByHand | Message)[] = [],
): Rubric {
  const rows = Object.entries(criteria);
  for (const [id, row] of rows) {
    mustBeObject(row, id, ['title', 'weight', 'clauses']);
    mustBeObject(row.clauses, '"clauses"');
  }
  must(Array.isArray(byHand), '"byHand"', 'list');
  const handRows = byHand.map(handRow);
  return {
    criteria: rows.map(([id, { title, weight }]) => ({
      id,
      title: worded(title, `${id}: "title"`),
      weight: checkedWeight(weight, id),
    })),
    clauses: rows.flatMap(([criterion, { clauses }]) =>
      Object.entries(clauses).map(([id, row]) => clauseFrom(id, row, criterion)),
    ),
    byHand: handRows.map(({ line }) => line),
    handCriteria: handRows.flatMap((row) => row.criteria),
  };
}
