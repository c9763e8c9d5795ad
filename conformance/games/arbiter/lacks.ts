// A case that another clause's violation has stopped loses its points only if the server lacks what it is about.
import { type Conclusion, clauseOf, defineTexts, type Finished, SURVIVAL_CLAUSE } from '../../kit/engine.js';
import type { Quirks } from './quirks.js';

const OF_MOVES = ['move.', 'game.', 'rps.', 'memory.', 'secret.', 'concurrency.turn-lock'];
const OF_MATCHES = [...OF_MOVES, 'match.', 'vote.'];
const OF_TABLES = [...OF_MATCHES, 'table.', 'chat.'];

/** The clauses that nothing is left of, on a server that never carries out a command. */
const LOST_WITHOUT: Readonly<Record<string, readonly string[]>> = {
  NAME: [...OF_TABLES, 'concurrency.'],
  CREATE: OF_TABLES,
  JOIN: OF_MATCHES,
  MOVE: OF_MOVES,
};

const texts = defineTexts('arbiter.lacks', {
  stopped: {
    en: '{message} That stopped this case: mend {cause}, and it can be judged.',
    es: '{message} Eso detuvo este caso: corrige {cause} y se podrá evaluar.',
  },
});

function isLost(clause: string, { stranger, carriedOut }: Quirks): boolean {
  const isAbout = (prefixes: readonly string[]): boolean => prefixes.some((each) => clause.startsWith(each));
  return (
    !!stranger ||
    Object.entries(LOST_WITHOUT).some(([verb, prefixes]) => !carriedOut.has(verb) && isAbout(prefixes))
  );
}

function charged(clause: string, conclusion: Conclusion): Conclusion {
  const { message, causes: [cause = clause, ...others] = [] } = conclusion;
  const causes = [cause, ...others].filter((each) => [clause, SURVIVAL_CLAUSE].includes(each));
  if (causes.length > 0) return { ...conclusion, causes };
  return { ...conclusion, verdict: 'inconclusive', message: texts.stopped({ message, cause }) };
}

/** Only the whole run shows what a server lacks. */
export function blockedOnlyByLacks(finished: readonly Finished[], quirks: Quirks): Finished[] {
  return finished.map((each) => {
    const [clause, { conclusion }] = [clauseOf(each.id), each.settled];
    if (conclusion?.verdict !== 'blocked' || isLost(clause, quirks)) return each;
    return { ...each, settled: { ...each.settled, conclusion: charged(clause, conclusion) } };
  });
}
