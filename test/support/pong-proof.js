import { MOST_OTHER_CLAUSES } from './faults.js';
import { failedClauses, told, withVerdict } from './judge.js';
import { judgeHost } from './pong-judge.js';

/**
 * Judges a faulty or a correct host. On a busy machine the bench may get no chance to see a fault, so
 * `secondLook` runs that clause again. It never forgives a false fail.
 */
export async function prove(variant, { secondLook = false, ...options } = {}) {
  const { clause, traits } = variant;
  const findings = await judgeHost(traits, options);
  const failed = failedClauses(findings);
  if (clause && secondLook && !failed.includes(clause))
    failed.push(
      ...failedClauses(await judgeHost(traits, { ...options, selects: (id) => id.startsWith(clause) })),
    );
  const others = failed.filter((each) => each !== clause);
  const errors = withVerdict(findings, 'error');
  const isRight = clause
    ? failed.includes(clause) && others.length <= MOST_OTHER_CLAUSES
    : failed.length === 0;
  const verdicts = withVerdict(findings, 'fail', 'error', 'inconclusive').map(told);
  return { ...variant, findings, others, verdicts, holds: isRight && errors.length === 0 };
}
