// A violation is charged to its own clause, even if only the case of another clause met it.
import { clauseOf, defineTexts, fail, NotApplicable } from '../../../kit/engine.js';
import { type ArbiterCase, Bench, type Sighting } from '../bench.js';

const SUFFIX = '/in-other-cases';
/** The referee never names these. */
const OWN_CASES_ONLY = /^(?:connection|server|capacity)\.|^concurrency\.(?!isolation)|^secret\.shuffle/;

const texts = defineTexts('arbiter.elsewhere', {
  expected: {
    en: 'The cases of other clauses show no breach of this one',
    es: 'Los casos de otras cláusulas no muestran ningún incumplimiento de esta',
  },
  during: { en: 'During {id}: {message}', es: 'Durante {id}: {message}' },
});

async function sightingIn(
  cases: readonly ArbiterCase[],
  { run, session, caseId }: Bench,
): Promise<Sighting | undefined> {
  for (const testCase of cases) {
    const sightings: Sighting[] = [];
    const bench = new Bench(run, { ...session, sightings }, testCase.id);
    // Its own verdict is told under its own clause.
    await testCase.run(bench).catch(() => {});
    await bench.leave();
    const sighting = sightings.find(({ violation }) => violation.clause === clauseOf(caseId));
    if (sighting || run.setup.signal?.aborted) return sighting;
  }
  return undefined;
}

async function lookBack(cases: readonly ArbiterCase[], bench: Bench): Promise<void> {
  const { run, session, caseId, isRerun } = bench;
  const clause = clauseOf(caseId);
  // What was seen as the server died is part of the death.
  const isOfADeath = ({ deaths, caseId: during }: Sighting): boolean =>
    run.incidents.slice(deaths, deaths + 1).some((incident) => (incident.during ?? during) === during);
  const isExplained = (each: Sighting): boolean =>
    isOfADeath(each) || (each.followsRefusal && run.failed.has('reply.refusal'));
  const seen = session.sightings.filter((each) => each.violation.clause === clause && !isExplained(each));
  const isAlone = !cases.some(({ id }) => run.setup.selects?.(id) ?? true);
  if (run.failed.has(clause) || (seen.length === 0 && !isAlone)) throw new NotApplicable();

  const again = cases.filter(
    ({ id, stage }) => stage !== 'final' && (isAlone || seen.some((each) => each.caseId === id)),
  );
  const sighting = isRerun || isAlone ? await sightingIn(again, bench) : seen[0];
  if (!sighting) return;
  bench.log.push(...sighting.log);
  fail(
    texts.during({ id: sighting.caseId, message: sighting.violation.message }),
    ...sighting.violation.evidence,
  );
}

/** A last case for each clause. It is left out of a run that gives it nothing to tell. */
export function elsewhereCases(cases: readonly ArbiterCase[]): ArbiterCase[] {
  const clauses = [...new Set(cases.map(({ id }) => clauseOf(id)))].filter(
    (clause) => !OWN_CASES_ONLY.test(clause),
  );
  return clauses.map((clause) => ({
    id: clause + SUFFIX,
    expected: texts.expected(),
    stage: 'final',
    isolation: 'server',
    run: (bench) => lookBack(cases, bench),
  }));
}
