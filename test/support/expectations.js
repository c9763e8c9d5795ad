import { matchesGlob } from '#text/glob';
import { failedClauses, told, withVerdict } from './judge.js';

/** All that is wrong with a run, given what its server is known to be. */
export function departures(findings, { fails, mayFail = [], loses, grade, unjudged, deaths, unreadable }) {
  const among = (globs, clause) => globs.some((glob) => matchesGlob(glob, clause));
  const { points, unjudged: open } = findings.grade;
  return [
    ...fails
      .filter((clause) => !failedClauses(findings).includes(clause))
      .map((clause) => `${clause} does not fail`),
    ...withVerdict(findings, 'fail')
      .filter(({ clause }) => !among([...fails, ...mayFail], clause))
      .map(told),
    ...withVerdict(findings, 'blocked')
      .filter(({ clause }) => !among([...fails, ...mayFail, ...loses], clause))
      .map(told),
    ...withVerdict(findings, 'error').map(told),
    (points < grade[0] || points > grade[1]) && `it earns ${points}`,
    open > unjudged && `${open} points are unjudged`,
    findings.revivals > (deaths ?? 0) && `it was killed ${findings.revivals} times`,
    (findings.stopped === 'unreadable') !== !!unreadable && `it stopped as ${findings.stopped}`,
  ].filter(Boolean);
}
