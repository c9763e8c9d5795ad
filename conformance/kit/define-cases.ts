// A teacher's own cases and clauses, added to a game that has some already.

import { PlacedError, placeOf } from '../../settings/own-code.js';
import { withSuggestion } from '../../settings/texts.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import type { ClauseDefinition } from '../engine/rubric.js';
import type { Rubric } from '../engine/run.js';
import type { Additions, Suite } from '../engine/suite.js';
import { additionsOf, type OwnStatement, STATEMENT_KEYS } from './additions.js';
import type { Bench } from './bench.js';
import type { Check } from './check.js';
import { checkCases, mustBeChecks } from './check-cases.js';
import { mustBeObject } from './mistakes.js';
import { type ByHand, type Clauses, type CriterionRow, clauseFrom, defineRubric } from './rubric.js';

const texts = defineTexts('kit.defineCases', {
  noSuchCriterion: {
    en: '{game} has no criterion "{id}". A new one needs a "title" and a "weight".',
    es: '{game} no tiene el criterio "{id}". Uno nuevo necesita "title" y "weight".',
  },
  takenCriterion: {
    en: '{game} has the criterion "{id}" already, so it takes only "clauses". A policy can change its points.',
    es: '{game} ya tiene el criterio "{id}", que solo admite "clauses". Una política puede cambiar sus puntos.',
  },
  notJudged: { en: '{game} has no cases to add to.', es: '{game} no tiene casos a los que añadir otros.' },
});

export interface CasesDefinition<OwnBench = Bench> extends OwnStatement {
  /** Each shares the points of the criterion that has clauses of its family, such as `solo.`, or else of the first. */
  readonly clauses?: Clauses;
  /** One of the game's takes only `clauses`. A new one adds its points to the total. */
  readonly criteria?: Readonly<Record<string, CriterionRow | Pick<CriterionRow, 'clauses'>>>;
  readonly byHand?: readonly ByHand[];
  /** Of these clauses, or of the game's. */
  readonly cases: readonly Check<OwnBench>[];
}

export interface OwnCases<OwnBench = object> {
  /** The new criteria, with their clauses. */
  readonly rubric: Rubric;
  /** The clauses for the game's own criteria. One that names none has an empty `criterion`. */
  readonly joining: readonly ClauseDefinition[];
  readonly cases: readonly Check<OwnBench>[];
  readonly additions: Additions;
  /** The `file:line` that declares them. */
  readonly place: string | undefined;
}

/** What `--cases` takes. It throws at once on any mistake that can be seen without the game. */
export function defineCases<OwnBench = Bench>(definition: CasesDefinition<OwnBench>): OwnCases<OwnBench> {
  mustBeObject(definition, 'defineCases', ['clauses', 'criteria', 'byHand', 'cases', ...STATEMENT_KEYS]);
  const { clauses = {}, criteria = {}, byHand, cases } = definition;
  mustBeChecks(cases);
  mustBeObject(criteria, '"criteria"');

  const added: Record<string, CriterionRow> = {};
  const joining: ClauseDefinition[] = [];
  for (const [criterion, row] of Object.entries({ '': { clauses }, ...criteria })) {
    mustBeObject(row, criterion, ['title', 'weight', 'clauses']);
    mustBeObject(row.clauses, '"clauses"');
    if (isNew(row)) added[criterion] = row;
    else joining.push(...Object.entries(row.clauses).map(([id, each]) => clauseFrom(id, each, criterion)));
  }
  const rubric = defineRubric(added, byHand);
  const additions = additionsOf(
    definition,
    [...joining, ...rubric.clauses].map(({ id }) => id),
  );
  return { rubric, joining, cases, additions, place: placeOf(new Error()) };
}

function isNew(row: Pick<CriterionRow, 'clauses'>): row is CriterionRow {
  return 'title' in row || 'weight' in row;
}

function familyOf(clause: string): string | undefined {
  return clause.split('.')[0];
}

function rubricWith({ name: game, rubric }: Suite, { rubric: added, joining }: OwnCases): Rubric {
  const ids = rubric.criteria.map(({ id }) => id);
  const taken = added.criteria.find(({ id }) => ids.includes(id));
  if (taken) throw new UserError(texts.takenCriterion({ game, id: taken.id }));

  const criterionOf = ({ id, criterion }: ClauseDefinition): string => {
    const relative = rubric.clauses.find((each) => familyOf(each.id) === familyOf(id));
    if (criterion === '') return relative?.criterion ?? ids[0] ?? '';
    if (ids.includes(criterion)) return criterion;
    throw new UserError(withSuggestion(texts.noSuchCriterion({ game, id: criterion }), criterion, ids));
  };
  const criteria = [...rubric.criteria, ...added.criteria];
  const clauses = [
    ...rubric.clauses,
    ...joining.map((clause) => ({ ...clause, criterion: criterionOf(clause) })),
    ...added.clauses,
  ];
  const byHand: Message[] = [...rubric.byHand, ...added.byHand];
  return {
    criteria,
    clauses: criteria.flatMap(({ id }) => clauses.filter(({ criterion }) => criterion === id)),
    byHand,
    handCriteria: [...(rubric.handCriteria ?? []), ...(added.handCriteria ?? [])],
    handChecks: rubric.handChecks,
  };
}

/** The same game with more cases. Every command then works from it as from any other. */
export async function withCases(suite: Suite, own: OwnCases): Promise<Suite> {
  const { conformance } = suite;
  if (!conformance) throw new UserError(texts.notJudged({ game: suite.name }));
  const builtIn = (await conformance(suite.figures)).cases.map(({ id }) => id);
  const rubric = checkedAt(own.place, () => {
    const whole = rubricWith(suite, own);
    checkCases(own.cases, whole, builtIn);
    return whole;
  });

  return {
    ...suite,
    rubric,
    additions: [...(suite.additions ?? []), own.additions],
    async conformance(...edition) {
      const { cases, listed = cases, judge } = await conformance(...edition);
      return {
        cases: [...cases, ...own.cases],
        listed: [...listed, ...own.cases],
        // A suite that extends a game may be given yet more cases.
        judge: ({ own: more, ...setup }) =>
          judge({
            ...setup,
            own: { rubric: more?.rubric ?? rubric, cases: [...own.cases, ...(more?.cases ?? [])] },
          }),
      };
    },
  };
}

function checkedAt<T>(place: string | undefined, build: () => T): T {
  try {
    return build();
  } catch (error) {
    const isUnplaced = error instanceof UserError && !(error instanceof PlacedError);
    throw isUnplaced ? new PlacedError(place, error.detail) : error;
  }
}
