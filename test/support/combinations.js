import fc from 'fast-check';
import { brokenBy, recipes } from '../servers/combined.js';
import { failedClauses, told, withVerdict } from './judge.js';
import { judgeApart } from './judge-apart.js';

const clauseOf = (fault) => fault.split('/')[0];

/**
 * Judges so many seeded combinations. A fault is left out if it goes unnamed even as the only fault of a
 * server with the same style and missing features. It is `hidden` if the other faults kept its cases from
 * getting there, and `doubted` if it showed and was left unjudged because another fault might explain it.
 */
export async function judgeCombinations(count, seed, options) {
  const drawn = fc.sample(recipes, { numRuns: count, seed, unbiased: true });
  const runs = await judgeApart(drawn, options);
  const unnamed = drawn.flatMap((recipe, at) =>
    recipe.faults
      .filter((fault) => !failedClauses(runs[at]).includes(clauseOf(fault)))
      .map((fault) => ({ at, fault })),
  );
  const alone = await judgeApart(
    unnamed.map(({ at, fault }) => ({ ...drawn[at], faults: [fault], only: clauseOf(fault) })),
    options,
  );
  const missed = unnamed.filter(({ fault }, at) => failedClauses(alone[at]).includes(clauseOf(fault)));

  return drawn.map((recipe, at) => {
    const findings = runs[at];
    const open = withVerdict(findings, 'inconclusive', 'blocked').map(({ clause }) => clause);
    const doubts = findings.cases
      .filter(({ message }) => message.key === 'results.mayBeTheSame')
      .map(({ clause }) => clause);
    const own = (list) => list.filter((each) => each.at === at).map(({ fault }) => fault);
    return {
      recipe,
      grade: findings.grade,
      seconds: findings.seconds,
      falseVerdicts: [
        ...withVerdict(findings, 'fail', 'error')
          .filter(({ clause, verdict }) => verdict === 'error' || !brokenBy(recipe).includes(clause))
          .map(told),
        ...(findings.stopped ? [`it stopped as ${findings.stopped}`] : []),
      ],
      named: recipe.faults.filter((fault) => !own(unnamed).includes(fault)),
      doubted: own(missed).filter((fault) => doubts.includes(clauseOf(fault))),
      hidden: own(missed).filter(
        (fault) => open.includes(clauseOf(fault)) && !doubts.includes(clauseOf(fault)),
      ),
      passed: own(missed).filter((fault) => !open.includes(clauseOf(fault))),
    };
  });
}

/** Of the faults that could be observed. */
export function namedShare(results) {
  const count = (kind) => results.flatMap((result) => result[kind]).length;
  return count('named') / (count('named') + count('doubted') + count('passed'));
}
