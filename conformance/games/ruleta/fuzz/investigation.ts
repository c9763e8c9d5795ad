import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { WireEvent } from '../../../../protocol/transcript.js';
import { CLIENTS, type Step } from '../../../engine/fuzz/script.js';
import { shrink } from '../../../engine/fuzz/shrink.js';
import { type Breach, isAboutLength, keyOf, loseTrack } from './breach.js';
import type { Lab, Trial } from './lab.js';
import { RIGHT_PHRASE } from './orders.js';
import { following } from './play.js';
import type { Move, Terms } from './session.js';

/** A fault that hangs on the phrase or on who starts does not show every time. */
export const TRIES_FOR_LUCK = 6;
const TRIES_WHILE_SHRINKING = 3;
/** Enough to find a boundary, which is worth some overtime on a server that is slow to restart. */
const FEWEST_CANDIDATES = 40;
const MOST_OVERTIME_MS = 60_000;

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
    who: connections.length > CLIENTS.length ? who : CLIENTS.charAt(connections.indexOf(connection)),
    text: text.replace(symbol, (number) => String(accounts.indexOf(number) + 1)),
  }));
}

export function findingOf({ moves, log }: Trial, breach: Breach, shrunk: boolean): Finding {
  return { breach, steps: tidied(moves), culprit: moves.at(-1), log, shrunk };
}

/** Which well-formed commands a script sends in which states, taking alike states as one. */
function placeOf({ state, command, odd }: Move): string {
  return odd ? 'odd' : `${command} ${state.replace('named', 'guest').replace('off-', 'on-')}`;
}

class Investigation {
  private readonly death: Breach | undefined;
  private readonly places: ReadonlySet<string>;

  constructor(
    private readonly lab: Lab,
    private readonly first: Trial,
    private sought: Breach,
    private readonly overlooks: Terms['overlooks'],
  ) {
    this.death = isDeath(sought) ? sought : undefined;
    this.places = new Set(first.moves.map(placeOf));
  }

  async run(deadline: number): Promise<Finding | undefined> {
    const { lab, first, death } = this;
    const asSeen = death && findingOf(first, death, false);
    // What earlier scripts left behind must not be needed to see it.
    const restarts = !lab.closed && (await lab.restart());
    if (death && !restarts) return asSeen;

    const steps = tidied(first.moves);
    const again = await this.recur(steps, 1);
    const start = again ?? (await this.recur(steps, TRIES_FOR_LUCK - 1));
    if (!start) return asSeen;
    const original = this.sought;
    const steady = !!again && (!!death || !!(await this.recur(again, 1)));
    let candidates = 0;
    const shortest = await shrink(start, {
      reproduce: (candidate) => {
        candidates++;
        return this.recur(candidate, steady ? 1 : TRIES_WHILE_SHRINKING);
      },
      plainer: (text) => text.replace(RIGHT_PHRASE, WRONG_PHRASE),
      isOver: () =>
        lab.closed || performance.now() > deadline + (candidates < FEWEST_CANDIDATES ? MOST_OVERTIME_MS : 0),
    });

    if (!death) await lab.restart();
    const finding = await this.confirm(shortest);
    if (finding || shortest.length === start.length) return finding ?? asSeen;
    // Shrinking may have led to a script that shows it too seldom.
    this.sought = original;
    return (await this.confirm(start)) ?? asSeen;
  }

  /** Where it takes luck, hasty tries find out cheaply whether careful ones stand a chance. */
  private async confirm(steps: readonly Step[]): Promise<Finding | undefined> {
    const trial =
      (await this.trialOf(steps, 1, true)) ??
      ((await this.recur(steps, TRIES_FOR_LUCK)) && (await this.trialOf(steps, TRIES_FOR_LUCK, true)));
    return trial && findingOf(trial, this.sought, true);
  }

  private async recur(steps: readonly Step[], tries: number): Promise<Step[] | undefined> {
    const trial = await this.trialOf(steps, tries, false);
    return trial && tidied(trial.moves);
  }

  private async trialOf(steps: readonly Step[], tries: number, careful: boolean): Promise<Trial | undefined> {
    let strayed = false;
    // A script that has lost a step of its set-up would only spend time on other faults.
    const avoids = (move: Move): boolean => {
      strayed = !this.places.has(placeOf(move));
      return strayed && loseTrack();
    };
    for (let left = tries; left > 0 && !strayed && !this.lab.closed; left--) {
      const trial = await this.lab.retry(
        following(steps),
        { overlooks: this.overlooks, avoids },
        careful,
        this.death,
      );
      if (!trial.breach || !isSameFault(this.sought, trial.breach)) continue;
      this.sought = trial.breach;
      return trial;
    }
    return undefined;
  }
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
  return first.breach && new Investigation(lab, first, first.breach, overlooks).run(deadline);
}
