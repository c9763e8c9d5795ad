import type { CaseResult } from '../../reports/record.js';

export type ScoredCase = Pick<CaseResult, 'id' | 'clause' | 'verdict' | 'blockedBy'>;

/** Returns a function that follows `blockedBy` from a case to the clause that is to blame for it. */
export function rootClauseFinder(cases: readonly ScoredCase[]): (start: ScoredCase) => string {
  const byId = new Map(cases.map((result) => [result.id, result]));

  /** A named clause stands for its first failed case, or else for its first blocked one. */
  function named(name: string): ScoredCase | undefined {
    const first = (verdict: string): ScoredCase | undefined =>
      cases.find((result) => result.clause === name && result.verdict === verdict);
    return byId.get(name) ?? first('fail') ?? first('blocked');
  }

  return (start) => {
    const visited = new Set<ScoredCase>();
    let current = start;
    while (current.verdict === 'blocked' && current.blockedBy !== null && !visited.has(current)) {
      visited.add(current);
      const blocker = named(current.blockedBy);
      if (!blocker) return current.blockedBy.replace(/\/.*/s, '');
      current = blocker;
    }
    return current.clause;
  };
}
