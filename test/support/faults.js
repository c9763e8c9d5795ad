import { FAULTS } from '../servers/faults.js';
import { failedClauses, told, withVerdict } from './judge.js';
import { judgeApart } from './judge-apart.js';

export const MOST_OTHER_CLAUSES = 2;
const MANY_FAULTS = 5;

export const BY_ADDRESS = FAULTS.filter(({ launchOnly }) => !launchOnly);

/** The first fault of each clause, and the last of those with many. Edges have their own test, and `npm run prove` takes all. */
export const SAMPLED = BY_ADDRESS.filter((fault) => {
  const siblings = BY_ADDRESS.filter(({ clause, edge }) => clause === fault.clause && !edge);
  return fault === siblings[0] || (siblings.length >= MANY_FAULTS && fault === siblings.at(-1));
});

/** Returns each fault's grade, by its id. */
export async function proveFaults(t, faults) {
  const runs = await judgeApart(faults);
  for (const [at, findings] of runs.entries()) {
    const fault = faults[at];
    const failed = failedClauses(findings);
    const diagnostic = { verdicts: withVerdict(findings, 'fail', 'error').map(told) };
    t.ok(failed.includes(fault.clause), `${fault.id} fails ${fault.clause}`, diagnostic);
    t.ok(failed.length <= 1 + MOST_OTHER_CLAUSES, `${fault.id} fails few other clauses`, diagnostic);
    t.equal(withVerdict(findings, 'error').length, 0, `${fault.id} draws no error`, diagnostic);
  }
  return new Map(faults.map(({ id }, at) => [id, runs[at].grade]));
}
