import { isDeepStrictEqual } from 'node:util';
import type { CaseResult, Criterion, Observation, RunRecord, Verdict } from '../../reports/record.js';
import { policyOf } from '../../reports/recorded-policy.js';
import { textsUsedBy } from '../../reports/texts-used.js';
import { leavesOut, type Policy } from '../../settings/policy.js';
import { DetailedError } from '../../text/detailed-error.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { clipped } from '../../text/visible.js';
import { rootClauseFinder } from './root-cause.js';
import { gradeOf, judge } from './scoring.js';

const texts = defineTexts('rescore', {
  otherFigures: {
    en: '{run} was made with other figures than this policy has. Give the policy the same ones, or run again:',
    es: '{run} se hizo con cifras distintas de las de esta política. Pon las mismas en la política, o repite la ejecución:',
  },
  theRun: { en: 'The run', es: 'La ejecución' },
  figure: {
    en: '{name}: {before} in the run, {now} in the policy',
    es: '{name}: {before} en la ejecución, {now} en la política',
  },
  leftOut: { en: 'The policy leaves this clause out.', es: 'La política excluye esta cláusula.' },
  caseLeftOut: { en: 'The policy leaves this case out.', es: 'La política excluye este caso.' },
  neverRun: {
    en: 'It was not run: the policy of that day left it out.',
    es: 'No se ejecutó: la política de entonces lo excluía.',
  },
  blockerLeftOut: {
    en: 'It was blocked by {clause}, which the policy now leaves out. Only a new run can judge it.',
    es: 'Lo bloqueó {clause}, que la política ahora excluye. Solo una nueva ejecución puede juzgarlo.',
  },
});

/** The figures decide what was sent to the server, so what it answered says nothing of other ones. */
function requireSameFigures(
  before: Readonly<Record<string, unknown>>,
  now: object,
  run: string | Message,
): void {
  const shown = (value: unknown): string => clipped(JSON.stringify(value));
  // An edition's words are among the figures only where they are not the statement's.
  const unchanged = { commands: {}, texts: {} };
  const then: Readonly<Record<string, unknown>> = { ...unchanged, ...before };
  const changes = Object.entries({ ...unchanged, ...now })
    .filter(([name, value]) => Object.hasOwn(then, name) && !isDeepStrictEqual(then[name], value))
    .map(([name, value]) => texts.figure({ name, before: shown(then[name]), now: shown(value) }));
  if (changes.length > 0) throw new DetailedError(texts.otherFigures({ run }), changes);
}

function reweighed<Part extends Criterion>(part: Part, weights: Readonly<Record<string, number>>): Part {
  const { rubricWeight = part.weight } = part;
  const chosen = Object.hasOwn(weights, part.id) ? weights[part.id] : undefined;
  return { ...part, rubricWeight, weight: chosen ?? rubricWeight };
}

function unjudged(verdict: Verdict, message: Message): Observation {
  return { verdict, message, hint: null, evidence: [] };
}

function rejudged(cases: readonly CaseResult[], before: Policy, now: Policy): CaseResult[] {
  const seen = cases.map((result) => ({ ...result, verdict: result.observed.verdict }));
  const rootOf = rootClauseFinder(seen);
  const ran = new Set(seen.filter(({ verdict }) => verdict !== 'skipped').map(({ clause }) => clause));

  return cases.map((result) => {
    const { id, clause, observed, readings, unrepeated } = result;
    const [wasLeftOut, isLeftOut] = [leavesOut(before, id), leavesOut(now, id)];
    const why = now.without.includes(clause) ? texts.leftOut() : texts.caseLeftOut();
    if (isLeftOut) return wasLeftOut ? result : { ...result, ...unjudged('skipped', why) };
    if (wasLeftOut && isDeepStrictEqual(result.message, observed.message)) {
      const neverRun = unjudged('skipped', texts.neverRun());
      return { ...result, ...neverRun, observed: neverRun };
    }
    const root = rootOf({ ...result, verdict: observed.verdict });
    const blocker = now.without.find((each) => each === root || each === result.blockedBy);
    if (observed.verdict === 'blocked' && blocker && ran.has(root))
      return { ...result, ...unjudged('inconclusive', texts.blockerLeftOut({ clause: blocker })) };
    return { ...result, ...judge(observed, readings, unrepeated, now) };
  });
}

/** All that a policy may change in a user's own suite, as its record tells it. */
export function recordedSuite(record: RunRecord) {
  const unweighed = ({ id, weight, rubricWeight = weight }: Criterion) => ({ id, weight: rubricWeight });
  return {
    figures: { port: Number(policyOf(record).figures.port) },
    rubric: { criteria: record.criteria.map(unweighed), clauses: record.clauses.map(unweighed) },
    conformance: async () => record,
  };
}

/** So that a rerun gives the verdict that the report shows. */
export function namingPolicy(invocation: readonly string[], policy: string | undefined): string[] {
  const others = invocation.filter(
    (word, index) => word !== '--policy' && invocation[index - 1] !== '--policy',
  );
  return policy === undefined ? others : [...others, '--policy', policy];
}

/** The same observations under another policy, with no appeal. They are kept whole, so the result can be scored again. */
export function rescore({ teacher: _, ...record }: RunRecord, policy: Policy, path?: string): RunRecord {
  const before = policyOf(record);
  requireSameFigures(before.figures, policy.figures, path ?? texts.theRun());
  const criteria = record.criteria.map((criterion) => reweighed(criterion, policy.weights.criteria));
  const clauses = record.clauses.map((clause) => {
    const { judgeable = clause.applies || before.without.includes(clause.id) } = clause;
    const applies = judgeable && !policy.without.includes(clause.id);
    return { ...reweighed(clause, policy.weights.clauses), judgeable, applies };
  });
  const cases = rejudged(record.cases, before, policy);
  return {
    ...record,
    policy,
    criteria,
    clauses,
    cases,
    grade: gradeOf({ criteria, clauses, cases, provisional: record.grade.provisional }, policy.without),
    texts: { ...textsUsedBy(cases.map(({ message }) => message)), ...record.texts },
  };
}
