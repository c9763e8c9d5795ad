import { MOST_OTHER_CLAUSES } from './faults.js';
import { failedClauses, told, withVerdict } from './judge.js';
import { judgeHost } from './pong-judge.js';

/** Judges a faulty or a correct host. */
export async function prove(variant, options) {
  const { clause, traits } = variant;
  const findings = await judgeHost(traits, options);
  const failed = failedClauses(findings);
  const others = failed.filter((each) => each !== clause);
  const errors = withVerdict(findings, 'error');
  const isRight = clause
    ? failed.includes(clause) && others.length <= MOST_OTHER_CLAUSES
    : failed.length === 0;
  const verdicts = withVerdict(findings, 'fail', 'error', 'inconclusive').map(told);
  return { ...variant, findings, others, verdicts, holds: isRight && errors.length === 0 };
}
