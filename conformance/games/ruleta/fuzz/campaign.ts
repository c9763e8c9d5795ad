import type { FuzzLimit } from '../../../../reports/fuzz-record.js';
import { type Budget, Schedule, SHRINKING_MS } from '../../../engine/fuzz/budget.js';
import { drawsFrom } from '../../../engine/fuzz/random.js';
import type { Step } from '../../../engine/fuzz/script.js';
import { STATES, type State } from '../states.js';
import { Casebook } from './casebook.js';
import { type Finding, findingOf, isDeath, TRIES_FOR_LUCK } from './investigation.js';
import type { Lab, Trial } from './lab.js';
import { batches, seams } from './messages.js';
import type { Phrasebook } from './orders.js';
import { following, type Plan } from './play.js';
import { measureLimit, UNMEASURED } from './real-limit.js';
import { seamsMatter } from './rules/seams.js';
import { EVERY_ACTION, type Setting, sequences } from './sequences.js';
import type { Terms } from './session.js';

/** Batches start small, so that a short run on a slow server still gets round every state. */
const MESSAGES_A_RUN = { first: 5, most: 56 };
/** Sequences of ordinary commands come first, in case a long message is the end of the server. */
const GENTLE_RUNS = 3;
/** So many breaches in a row suggest that an earlier script has left the server broken. */
const MOST_BREACHES_IN_A_ROW = 10;

export interface Observer {
  /** `done` goes from 0 to 1. */
  onProgress(campaign: Campaign, done: number): void;
  onFinding(finding: Finding): void;
}

export function statesOf(phrasebook: Phrasebook): State[] {
  const needs = {
    named: 'user',
    solo: 'solo',
    waiting: 'group',
    'on-turn': 'group',
    'off-turn': 'group',
  } as const;
  return STATES.filter((state) => state === 'guest' || state === 'lobby' || phrasebook.has(needs[state]));
}

function settingsOf(phrasebook: Phrasebook): Setting[] {
  const games = (['solo', 'group'] as const).filter((game) => phrasebook.has(game));
  const usual = { clients: 4, actions: EVERY_ACTION, games, steps: { least: 10, most: 50 } };
  const inPlay = EVERY_ACTION.filter(
    (action) => !['register', 'user', 'password', 'close', 'reset'].includes(action),
  );
  const settings: Setting[] = [
    { ...usual, start: 'guest' },
    { ...usual, start: 'solo', clients: 1, games: ['solo'] },
    { ...usual, start: 'on-turn', actions: inPlay, games: ['group'] },
    { ...usual, start: 'guest', clients: 2, games: [] },
    { ...usual, start: 'solo', clients: 2, actions: inPlay },
    { ...usual, start: 'on-turn' },
  ];
  return settings.filter(({ start }) => statesOf(phrasebook).includes(start));
}

/** The long run of the `fuzz` command. */
export class Campaign {
  readonly casebook: Casebook;
  sequences = 0;
  limit: FuzzLimit = UNMEASURED;
  /** Replayed scripts that were played to their end. */
  wholeReplays = 0;
  private shrinkingMs = SHRINKING_MS.most;
  private done = 0;
  private readonly draw: ReturnType<typeof drawsFrom>;
  private breachesInARow = 0;

  constructor(
    private readonly lab: Lab,
    private readonly observer: Observer,
  ) {
    this.casebook = new Casebook(lab);
    this.draw = drawsFrom(lab.run.seed);
  }

  async run(budget: Budget): Promise<void> {
    const { run, lore } = this.lab;
    const { mostRuns } = budget;
    const schedule = new Schedule(budget);
    this.shrinkingMs = schedule.shrinkingMs;
    const settings = settingsOf(lore.phrasebook);
    const states = statesOf(lore.phrasebook);
    const isOver = (turn: number): boolean => this.lab.closed || schedule.isUp(turn);
    const lead = Math.min(GENTLE_RUNS, mostRuns);

    for (let turn = 0; turn < mostRuns + lead && !isOver(turn); turn++) {
      this.done = schedule.shareDone(turn, mostRuns + lead);
      const setting = settings[turn % settings.length];
      if (setting && turn < mostRuns) {
        const { moves } = await this.attempt(this.draw(sequences(setting)));
        if (moves.length > 1) this.sequences++;
      }
      if (turn === lead && lore.phrasebook.has('solo')) await this.measure(run.policy.figures.messageLimit);
      const state = states[(turn - lead) % states.length];
      if (!state) continue;
      if (state === 'guest' && seamsMatter(run)) await this.attempt(this.draw(seams));
      const size = Math.min(MESSAGES_A_RUN.most, MESSAGES_A_RUN.first + Math.floor(turn / 2));
      for (const plan of this.draw(batches(state, run.policy.figures.messageLimit, size))) {
        if (!isOver(turn)) await this.attempt(plan);
      }
    }
  }

  /** Each script is played several times, since the phrase may not be one that shows its fault. */
  async replay(scripts: readonly (readonly Step[])[]): Promise<void> {
    const { lab, casebook } = this;
    const terms: Terms = { overlooks: () => false, avoids: () => false };
    for (const [at, steps] of scripts.entries()) {
      if (lab.closed) return;
      this.observer.onProgress(this, at / scripts.length);
      const trials: Trial[] = [];
      while (trials.length < TRIES_FOR_LUCK && !lab.closed && !trials.at(-1)?.breach) {
        const hasty = await lab.explore(following(steps), terms);
        const doubtful = hasty.breach ? !isDeath(hasty.breach) : trials.length === 0;
        trials.push(doubtful && !lab.closed ? await lab.explore(following(steps), terms, true) : hasty);
      }
      const last = trials.at(-1);
      if (!last) return;
      casebook.count(last);
      this.sequences++;
      if (trials.some(({ moves }) => moves.length === steps.length)) this.wholeReplays++;
      if (last.breach) this.announce(casebook.add(findingOf(last, last.breach, true)));
    }
  }

  private async measure(messageLimit: number): Promise<void> {
    // Whatever can be followed is no concern of the measure.
    const terms: Terms = { overlooks: () => true, avoids: () => this.lab.closed };
    const limit = await measureLimit(messageLimit, (plan) => this.attempt(plan, terms));
    if (!this.lab.closed) this.limit = limit;
  }

  private async attempt(plan: Plan, terms: Terms = this.casebook): Promise<Trial> {
    const trial = await this.lab.explore(plan, terms);
    this.casebook.count(trial);
    this.observer.onProgress(this, this.done);
    this.announce(await this.casebook.pursue(trial, performance.now() + this.shrinkingMs));
    this.breachesInARow = trial.breach ? this.breachesInARow + 1 : 0;
    if (this.breachesInARow % MOST_BREACHES_IN_A_ROW === 0 && trial.breach) await this.lab.restart();
    return trial;
  }

  private announce(finding: Finding | undefined): void {
    if (finding && !this.lab.run.signal.aborted) this.observer.onFinding(finding);
  }
}
