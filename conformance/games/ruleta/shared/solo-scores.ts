import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import type { Account } from '../../../../protocol/ruleta/client/dialect.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { CONSONANTS, VOWELS } from '../../../../protocol/ruleta/letters.js';
import { soloScore } from '../../../../protocol/ruleta/model/points.js';
import { countsIn, scoresIn, without } from '../../../../protocol/ruleta/numbers.js';
import { blocked, NotApplicable, scenesBy } from '../../../kit/engine.js';
import { Avoided } from '../../../kit/wire.js';
import type { Bench, RuletaScene } from '../bench.js';
import { findings } from '../findings.js';
import { noWin, type Prepared, startsFromZero, winAfter } from './solo.js';

const CAREER_WINS = 3;
const MOST_CAREER_GAMES = 150;
/** A phrase that has won before loses this often only where later games are broken. */
const MOST_WINS_DENIED = 3;
/** The alphabet, less one letter that keeps the panel from filling. Whether a repeated one counts is open. */
export const MOST_LETTERS = CONSONANTS.length + VOWELS.length - 1;

/** The last attempt of each band that a game can reach. */
export function bandEnds({ scoreBands }: Figures): number[] {
  return scoreBands.map(({ upTo }) => upTo).filter((upTo) => upTo <= MOST_LETTERS);
}

/** Those after which a win is worth something else, so that one attempt more shows. */
export function tellingEnds(figures: Figures): number[] {
  return bandEnds(figures).filter((last) => soloScore(last, figures) !== soloScore(last + 1, figures));
}

/** An account's first win, so its total is that game's points. */
export interface FirstWin {
  readonly win: Answer;
  /** The answer that shows the numbers. */
  readonly answer: Answer;
  /** The numbers in it that could be points. */
  readonly scores: readonly number[];
  /** The same, with nothing taken off for the game before: they may be no running total. */
  readonly asShown: readonly number[];
  /** The games that the account lost before it. */
  readonly losses: number;
  /** It shows more wins than were taken off its total, so other games' points are in that. */
  readonly isMixed: boolean;
}

/** Where a win shows no numbers, the loss after it may show the total. */
export async function scoresOf(bench: Bench, { game, losses, previous }: Prepared): Promise<FirstWin> {
  const win = game.ending?.answer ?? game.start;
  let answer = win;
  const next = countsIn(win.reply).length === 0 ? await orSetback(bench.soloGame(game.client)) : undefined;
  if (next && !(next instanceof Setback)) answer = (await next.giveUp(true)).answer;
  const labelled = countsIn(answer.reply).some((count) => count.label === 'score');
  // Where a new account does not start from zero, the points are what the total grew by.
  const before =
    previous && !(await bench.recall(startsFromZero)) ? Math.max(0, ...scoresIn(previous.reply)) : 0;
  const mostWins = 1 + (before > 0 ? losses : 0);
  const isMixed = countsIn(answer.reply).some(({ label, value }) => label === 'wins' && value > mostWins);
  if (isMixed) bench.restsOn('solo.stats/of-each-user', 'solo.stats/wins-after-a-win');
  const scores = scoresIn(answer.reply).map((value) => (value >= before ? value - before : value));
  return {
    win,
    answer,
    losses,
    isMixed,
    asShown: before > 0 ? scoresIn(answer.reply) : [],
    scores: labelled
      ? scores
      : scores.filter((value) => value === 0 || (value !== losses && value !== game.attempts)),
  };
}

export const firstWinAfter = scenesBy<Bench, number, FirstWin>((letters) => async (bench) => {
  if (letters < 0 || letters > MOST_LETTERS) throw new NotApplicable();
  return scoresOf(bench, await winAfter(bench, { letters, accounts: 'fresh' }));
});

export interface Scoring {
  /** 1 where `RESOLVER` counts as an attempt. */
  readonly offset: 0 | 1;
  /** Numbers in every win whatever its band, such as a legend of the bands. */
  readonly constants: readonly number[];
}

export function pointsShown({ scores }: FirstWin, constants: readonly number[]): number[] {
  return (without(scores, constants) ?? scores).filter((value) => value !== 0);
}

export function gave(win: FirstWin, points: number, constants: readonly number[]): boolean {
  const shown = pointsShown(win, constants);
  return points === 0 ? shown.length === 0 : [...shown, ...win.asShown].includes(points);
}

/** Wins on the last attempt of each band. Most of them show how the server counts. */
export const scoring: RuletaScene<Scoring> = async (bench) => {
  const { figures } = bench;
  const ends = bandEnds(figures);
  const wins = await bench.each(ends.length > 0 ? ends : [1], async (letters) => {
    const willDo = (win: FirstWin): boolean => !bench.careful || gave(win, soloScore(letters, figures), []);
    return { letters, ...(await bench.recall(firstWinAfter(letters), willDo)) };
  });
  if (wins.every(({ scores }) => scores.length === 0)) {
    blocked(['solo.stats/total-after-a-win'], findings.needs({ cause: 'solo.stats' }));
  }
  const inAll = (wins[0]?.scores ?? []).filter(
    (value) => value > 0 && wins.every(({ scores }) => scores.includes(value)),
  );
  const varies = new Set(wins.map(({ scores }) => scores.toSorted().join())).size > 1;
  const constants = varies && wins.length > 1 ? [...new Set(inAll)] : [];
  const votes = (offset: number): number =>
    wins.filter((win) => gave(win, soloScore(win.letters + offset, figures), constants)).length;
  return { offset: votes(1) > votes(0) ? 1 : 0, constants };
};

/** The least that a win with no letters shows on this server, where this edition lets a win after one stand for it. */
export async function quickWinPoints(bench: Bench): Promise<{ usual: number; constants: readonly number[] }> {
  const { offset, constants } = await bench.recall(scoring);
  if (soloScore(offset, bench.figures) < soloScore(offset + 1, bench.figures)) throw new NotApplicable();
  const shown = (win: FirstWin): number => Math.max(0, ...pointsShown(win, constants));
  // The letters of other cases may have been counted in that game.
  const isWhole = (win: FirstWin): boolean => shown(win) >= soloScore(offset + 1, bench.figures);
  return { usual: shown(await bench.recall(firstWinAfter(1), isWhole)), constants };
}

/** One game's end, with the account's true tally after it. */
export interface Entry {
  readonly won: boolean;
  readonly wins: number;
  readonly losses: number;
  readonly answer: Answer;
}

/** One account's games, none with a letter, so that every win is worth the same. */
export class Career {
  readonly entries: Entry[] = [];
  /** Logins after the first. Where a server gives no second game, each game needs one. */
  returns = 0;

  private constructor(
    private readonly bench: Bench,
    public client: Client,
    readonly account: Account,
  ) {}

  static async begin(bench: Bench): Promise<Career> {
    if (bench.remote.dialect.commands.register === null) throw new Setback('account');
    bench.requires('solo.solve');
    bench.restsOnOwnAccounts();
    const client = await bench.member('fresh');
    if (!client.account) throw new Setback('password');
    return new Career(bench, client, client.account);
  }

  async lose(): Promise<Entry> {
    const { answer } = await (await this.deal()).giveUp(true);
    return this.note(false, answer);
  }

  async win(): Promise<Entry> {
    const { wonPhrases } = this.bench.remote.notebook;
    for (let denied = 0; this.entries.length < MOST_CAREER_GAMES && denied < MOST_WINS_DENIED; ) {
      const game = await this.deal();
      const phrase = game.recall()?.phrase;
      const { won, answer } = phrase === undefined ? await game.giveUp() : await game.solve(phrase);
      const entry = this.note(phrase !== undefined && !!won, answer);
      if (entry.won) return entry;
      if (phrase !== undefined && wonPhrases.has(phrase)) denied++;
    }
    return noWin();
  }

  async reconnect(): Promise<void> {
    this.bench.requires('password');
    if (this.bench.remote.habits.accountsLast === 'until-quit') await this.client.hangUp();
    else await this.client.leave();
    this.client.account = undefined;
    if (this.bench.remote.habits.accountsLast === 'once-another-has-come')
      await this.bench.dismiss(await this.bench.member('fresh'));
    this.client = await this.bench.guest();
    const answer = await this.client.logIn(this.account);
    if (!answer.taken) throw new Setback('user', [answer]);
    this.returns++;
  }

  async deal(): Promise<SoloGame> {
    try {
      return await this.bench.soloGame(this.client);
    } catch (error) {
      if (!(error instanceof Setback || error instanceof Avoided) || this.entries.length === 0) throw error;
      await this.reconnect();
      return this.bench.soloGame(this.client);
    }
  }

  private note(won: boolean, answer: Answer): Entry {
    const wins = this.entries.filter((entry) => entry.won).length + (won ? 1 : 0);
    const entry = { won, wins, losses: this.entries.length + 1 - wins, answer };
    this.entries.push(entry);
    return entry;
  }
}

/** Losses and wins in an order in which no two tallies can be mistaken for each other. */
export const career: RuletaScene<readonly Entry[]> = async (bench) => {
  await bench.recall(firstWinAfter(1));
  const player = await Career.begin(bench);
  await player.lose();
  await player.lose();
  for (let wins = 0; wins < CAREER_WINS; wins++) {
    await player.win();
    await player.lose();
  }
  return player.entries;
};

export function totalOf({ answer }: Entry, constants: readonly number[]): number | undefined {
  const scores = scoresIn(answer.reply);
  const varying = without(scores, constants) ?? scores;
  return varying.length > 0 ? Math.max(...varying) : undefined;
}

/** Numbers that every ending shows, even the first loss, are no total. */
export function constantsOf(entries: readonly Entry[]): number[] {
  const lists = entries.map(({ answer }) => scoresIn(answer.reply));
  return [...new Set(lists[0])].filter(
    (value) => value > 0 && lists.every((list) => list.includes(value) && list.length > 1),
  );
}

/** Some number has this value, and is not labelled as something else. */
export function shows({ answer }: Entry, label: 'wins' | 'losses', value: number): boolean {
  const opposite = label === 'wins' ? 'losses' : 'wins';
  const counts = countsIn(answer.reply);
  const own = counts.filter((count) => count.label === label);
  const hasBoth = own.length > 0 && counts.some((count) => count.label === opposite);
  return (hasBoth ? own : counts).some((count) => count.value === value);
}
