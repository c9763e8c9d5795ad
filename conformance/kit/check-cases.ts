// The mistakes in a module's list of cases that show without a server.
import { PlacedError } from '../../settings/own-code.js';
import { withSuggestion } from '../../settings/texts.js';
import { defineTexts, UserError } from '../../text/messages.js';
import { clauseOf, isCaseOf, STAGES } from '../engine/case.js';
import type { OwnCase, Rubric } from '../engine/run.js';
import { must } from './mistakes.js';

const texts = defineTexts('kit.cases', {
  twice: { en: '"{id}" is declared twice.', es: '"{id}" está declarado dos veces.' },
  noSuchClause: {
    en: 'The case {id} is of the clause "{clause}", which is not declared.',
    es: 'El caso {id} es de la cláusula "{clause}", que no está declarada.',
  },
  noCase: { en: 'The clause "{id}" has no case.', es: 'La cláusula "{id}" no tiene ningún caso.' },
  noSuchCase: {
    en: '{id} requires "{name}", which is no case or clause.',
    es: '{id} necesita "{name}", que no es un caso ni una cláusula.',
  },
  tooLate: {
    en: '{id} requires {other}, which does not run before it. List that case first, and in no later stage.',
    es: '{id} necesita {other}, que no se ejecuta antes. Pon ese caso primero, y no en una etapa posterior.',
  },
});

type Declared = Omit<OwnCase, 'run'>;

export function mustBeChecks(cases: readonly Declared[]): void {
  must(
    Array.isArray(cases) && cases.length > 0 && cases.every((each) => STAGES.includes(each?.stage)),
    '"cases"',
    'checks',
  );
}

/** `builtIn` are the ids of the cases that these are added to. */
export function checkCases(
  cases: readonly Declared[],
  { clauses }: Rubric,
  builtIn: readonly string[] = [],
): void {
  const [caseIds, clauseIds] = [[...builtIn, ...cases.map(({ id }) => id)], clauses.map(({ id }) => id)];
  const twice = [...caseIds, ...clauseIds].find((id, at, all) => all.indexOf(id) !== at);
  if (twice !== undefined) {
    const { place } = cases.findLast(({ id }) => id === twice) ?? {};
    throw place
      ? new PlacedError(place, texts.twice({ id: twice }))
      : new UserError(texts.twice({ id: twice }));
  }

  const inOrder = cases.toSorted((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage));
  for (const [at, { id, place, requires = [] }] of inOrder.entries()) {
    const clause = clauseOf(id);
    if (!clauseIds.includes(clause))
      throw new PlacedError(place, withSuggestion(texts.noSuchClause({ id, clause }), clause, clauseIds));
    for (const name of requires.map(String)) {
      if (!caseIds.some((other) => isCaseOf(name, other)))
        throw new PlacedError(
          place,
          withSuggestion(texts.noSuchCase({ id, name }), name, [...caseIds, ...clauseIds]),
        );
      const late = inOrder.slice(at).find((other) => isCaseOf(name, other.id));
      if (late) throw new PlacedError(place, texts.tooLate({ id, other: late.id }));
    }
  }
  const idle = clauseIds.find((clause) => !caseIds.some((id) => clauseOf(id) === clause));
  if (idle !== undefined) throw new UserError(texts.noCase({ id: idle }));
}
