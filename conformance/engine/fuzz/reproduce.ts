import type { WireEvent } from '../../../protocol/transcript.js';
import { type Fault, isDeath, keyOf, loseTrack } from './fault.js';
import type { FuzzedGame, StepOf, Trial } from './game.js';
import type { Step } from './script.js';
import type { ScriptRunner } from './script-runner.js';
import type { Guide, PlayedStep, Session } from './session.js';
import { shrink } from './shrink.js';

/** A fault that hangs on the server's own random choices does not show every time. */
export const TRIES_FOR_LUCK = 6;
const TRIES_WHILE_SHRINKING = 3;
/** Enough to find a boundary, which is worth some overtime on a server that is slow to restart. */
const FEWEST_CANDIDATES = 40;
const MOST_OVERTIME_MS = 60_000;

/** A fault that was seen again, with the shortest script that showed it. */
export interface Finding {
  readonly fault: Fault;
  readonly steps: readonly Step[];
  readonly culprit: PlayedStep | undefined;
  readonly log: readonly WireEvent[];
  /** False for a death that could not be tried again, or did not come again. */
  readonly shrunk: boolean;
}

function scriptOf<S extends Session>(game: FuzzedGame<S>, { steps }: Trial<S>): Step[] {
  return game.tidy?.(steps) ?? steps.map(({ who, text }) => ({ who, text }));
}

export function findingOf<S extends Session>(
  game: FuzzedGame<S>,
  trial: Trial<S>,
  fault: Fault,
  shrunk: boolean,
): Finding {
  return { fault, steps: scriptOf(game, trial), culprit: trial.steps.at(-1), log: trial.log, shrunk };
}

/**
 * Repeats a fault, shrinks it, and then sees it once more in a careful session. One that does not come
 * again was the bench's haste, or is too rare to show to anyone.
 */
export class Reproducer<S extends Session> {
  private readonly death: Fault | undefined;
  private readonly places: ReadonlySet<string | undefined>;

  constructor(
    private readonly runner: ScriptRunner<S>,
    private readonly first: Trial<S>,
    private sought: Fault,
    private readonly guide: Pick<Guide, 'overlooks'>,
  ) {
    this.death = isDeath(sought) ? sought : undefined;
    this.places = new Set(first.steps.map((step) => runner.game.placeOf?.(step)));
  }

  async run(deadline: number): Promise<Finding | undefined> {
    const { runner, first, death } = this;
    const { game, server } = runner;
    const asSeen = death && findingOf(game, first, death, false);
    // What earlier scripts left behind must not be needed to see it.
    const restarts = !runner.closed && (await server.restart());
    if (death && !restarts) return asSeen;

    const steps = scriptOf(game, first);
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
      plainer: (text) => game.plainer(text),
      isOver: () =>
        runner.closed ||
        performance.now() > deadline + (candidates < FEWEST_CANDIDATES ? MOST_OVERTIME_MS : 0),
    });

    if (!death) await server.restart();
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
    return trial && findingOf(this.runner.game, trial, this.sought, true);
  }

  private async recur(steps: readonly Step[], tries: number): Promise<Step[] | undefined> {
    const trial = await this.trialOf(steps, tries, false);
    return trial && scriptOf(this.runner.game, trial);
  }

  private async trialOf(
    steps: readonly Step[],
    tries: number,
    careful: boolean,
  ): Promise<Trial<S> | undefined> {
    const { runner } = this;
    let strayed = false;
    const guide: Guide<StepOf<S>> = {
      overlooks: (fault) => this.guide.overlooks(fault),
      avoids: (step) => {
        strayed = !this.places.has(runner.game.placeOf?.(step));
        return strayed && loseTrack();
      },
    };
    for (let left = tries; left > 0 && !strayed && !runner.closed; left--) {
      const trial = await runner.retry(runner.following(steps), guide, careful, this.death);
      if (!trial.fault || !this.isSought(trial.fault)) continue;
      this.sought = trial.fault;
      return trial;
    }
    return undefined;
  }

  private isSought(found: Fault): boolean {
    const { sought } = this;
    const isKey = [sought, sought.origin].some((fault) => fault && keyOf(fault) === keyOf(found));
    return isKey || !!this.runner.game.isSameFault?.(sought, found);
  }
}
