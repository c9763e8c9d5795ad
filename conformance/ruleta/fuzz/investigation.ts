import type { WireEvent } from '../../../protocol/transcript.js';
import type { Step } from '../../fuzz/script.js';
import { shrink } from '../../fuzz/shrink.js';
import { type Breach, isAboutLength, keyOf } from './breach.js';
import type { Lab, Trial } from './lab.js';
import { following } from './play.js';
import type { Move, Terms } from './session.js';

/** A fault that hangs on the phrase or on who starts does not show every time. */
export const TRIES_FOR_LUCK = 6;
const TRIES_WHILE_SHRINKING = 3;
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** A breach that was seen again, with the shortest script that showed it. */
export interface Finding {
  readonly breach: Breach;
  readonly steps: readonly Step[];
  readonly culprit: Move | undefined;
  readonly log: readonly WireEvent[];
  /** False for a death that could not be tried again, or did not come again. */
  readonly shrunk: boolean;
}

export function isDeath({ clause }: Breach): boolean {
  return clause === 'server.survives';
}

/** A fault may turn out to be plainer than it looked: one of a shorter message, or of no odd message at all. */
function isSameFault(sought: Breach, found: Breach): boolean {
  if (keyOf(found) === keyOf(sought) || (sought.origin && keyOf(found) === keyOf(sought.origin))) return true;
  if (sought.symptom === 'with-terminator') return found.symptom === 'split';
  if (sought.reading || found.reading || sought.verdict !== found.verdict) return false;
  const sameSymptom = found.symptom === sought.symptom;
  return isAboutLength(sought)
    ? sameSymptom || isAboutLength(found)
    : sameSymptom && sought.symptom === 'total';
}

/** Letters and accounts in order of appearance, and a letter for each connection, as a transcript has them. */
function tidied(moves: readonly Move[]): Step[] {
  const connections = [...new Set(moves.map(({ connection }) => connection))];
  const symbol = /(?<=\{user|\{pass)\d+/g;
  const accounts = [...new Set(moves.flatMap(({ text }) => text.match(symbol) ?? []))];
  return moves.map(({ who, text, connection }) => ({
    who: connections.length > LETTERS.length ? who : LETTERS.charAt(connections.indexOf(connection)),
    text: text.replace(symbol, (number) => String(accounts.indexOf(number) + 1)),
  }));
}

export function findingOf({ moves, log }: Trial, breach: Breach, shrunk: boolean): Finding {
  return { breach, steps: tidied(moves), culprit: moves.at(-1), log, shrunk };
}

/**
 * Repeats a breach, shrinks it, and then sees it once more with a pause after every step. One that does
 * not come again was the bench's haste, or is too rare to show to anyone.
 */
export async function investigate(
  lab: Lab,
  first: Trial,
  overlooks: Terms['overlooks'],
  deadline: number,
): Promise<Finding | undefined> {
  if (!first.breach) return undefined;
  let sought = first.breach;
  const death = isDeath(sought) ? sought : undefined;
  const asSeen = death && findingOf(first, death, false);
  // What earlier scripts left behind must not be needed to see it.
  const restarts = !lab.closed && (await lab.restart());
  if (death && !restarts) return asSeen;

  const terms: Terms = { overlooks, avoids: () => false };
  const recur = async (
    steps: readonly Step[],
    tries: number,
    careful = false,
  ): Promise<Trial | undefined> => {
    for (let left = tries; left > 0 && !lab.closed; left--) {
      const trial = await lab.retry(following(steps), terms, careful, death);
      if (!trial.breach || !isSameFault(sought, trial.breach)) continue;
      sought = trial.breach;
      return trial;
    }
    return undefined;
  };

  const steps = tidied(first.moves);
  const again = await recur(steps, 1);
  const steady = !!again && (!!death || !!(await recur(steps, 1)));
  const start = again ?? (await recur(steps, TRIES_FOR_LUCK - 1));
  if (!start) return asSeen;

  const reproduce = async (candidate: readonly Step[]): Promise<Step[] | undefined> => {
    const trial = await recur(candidate, steady ? 1 : TRIES_WHILE_SHRINKING);
    return trial && tidied(trial.moves);
  };
  const shortest = await shrink(
    tidied(start.moves),
    reproduce,
    () => lab.closed || performance.now() > deadline,
  );
  if (!death) await lab.restart();
  // Where it takes luck, hasty tries find out cheaply whether careful ones stand a chance.
  const lucky =
    (await recur(shortest, 1, true)) ??
    (await recur(shortest, TRIES_FOR_LUCK).then((hasty) => hasty && recur(shortest, TRIES_FOR_LUCK, true)));
  return lucky ? findingOf(lucky, sought, true) : asSeen;
}
