import { kindOf } from './situation.js';

export const DEFAULT_TIMEOUT_MS = 3000;
const LEAST_QUIET_MS = 100;
const MOST_QUIET_MS = 600;
const LEAST_PAUSE_MS = 20;
const LEAST_PATIENCE_MS = 300;
const LEAST_HASTE_MS = 60;
const RECENT_SAMPLES = 101;
const QUIET_WINDOWS_TO_TRUST = 10;
const CAREFUL_QUIET_WINDOWS = 4;
/** So many long waits for quiet have brought nothing, and then a like one is short. */
const FRUITLESS_WAITS = 2;

interface SilenceHistory {
  silences: number;
  answers: number;
  /** A wait of the whole time-out has ended in silence. */
  confirmed: boolean;
  slowestMs?: number;
}

/** The latest measurements of one kind. */
class Samples {
  readonly values: number[] = [];
  private sorted: Float64Array | undefined;

  add(value: number): void {
    if (this.values.push(value) > RECENT_SAMPLES) this.values.shift();
    this.sorted = undefined;
  }

  quantile(share: number): number {
    this.sorted ??= new Float64Array(this.values).sort();
    return this.sorted[Math.floor((this.sorted.length - 1) * share)] ?? 0;
  }
}

/** How long this server takes, learnt as the run goes, and so how long each wait must be. */
export class Pace {
  /** The server has broken a line across packets, so a line with no end may not be whole. */
  fragments = false;
  /** Some reply has come in more than one piece. */
  writesTwice = false;
  /** The longest that any answer has taken to come whole. */
  slowestMs = 0;
  private readonly gaps = new Samples();
  /** Between any two pieces of one reply. */
  private readonly pauses = new Samples();
  private readonly fruitlessLingers = new Map<string, number>();
  private readonly fruitlessRests = new Map<string, number>();
  private readonly quietWindows = new Map<string, number>();
  private readonly latencies = new Samples();
  private readonly durations = new Samples();
  private readonly ignoredKinds = new Set<string>();
  /** For each state, whether a command has been answered in it. It is there once one has, or was waited out. */
  private readonly listensIn = new Map<string, boolean>();
  private readonly histories = new Map<string, SilenceHistory>();

  constructor(readonly timeoutMs: number) {}

  /** The usual time to the first byte of an answer. */
  get latencyMs(): number {
    return this.latencies.quantile(0.5);
  }

  /** How long an answer takes to come whole. The mean shows a server that is slow over a few commands only. */
  get meanExchangeMs(): number {
    const { values } = this.durations;
    return values.reduce((sum, duration) => sum + duration, 0) / Math.max(1, values.length);
  }

  /** A pause this long ends a reply. Two writes without TCP_NODELAY alone leave 44 ms. */
  get quietMs(): number {
    const adapted = Math.max(LEAST_QUIET_MS, 2 * this.gaps.quantile(0.9), 2 * this.latencyMs);
    return Math.min(adapted, MOST_QUIET_MS, this.timeoutMs);
  }

  /** The pieces of its replies have lately come far apart. */
  get pausesInReplies(): boolean {
    return this.pauses.quantile(1) > LEAST_PAUSE_MS;
  }

  /** As `quietMs`, but shorter once many replies have been waited out and their pieces came close together. */
  pauseMsIn(setting: string): number {
    const usual = Math.max(LEAST_PAUSE_MS, 3 * this.pauses.quantile(1), 2 * this.latencies.quantile(0.95));
    return this.isFamiliarWith(setting) ? Math.min(usual, this.quietMs) : this.quietMs;
  }

  /** The quiet that a rerun waits for, where a further message would matter. */
  carefulQuietMsIn(situation: string): number {
    const isFruitless = (this.fruitlessLingers.get(situation) ?? 0) >= FRUITLESS_WAITS;
    return (isFruitless ? 1 : CAREFUL_QUIET_WINDOWS) * this.quietMs;
  }

  /** Long enough for any answer at the server's usual speed. */
  get briefMs(): number {
    return Math.min(this.timeoutMs, Math.max(LEAST_PATIENCE_MS, 4 * this.latencyMs));
  }

  /** The wait for an answer that is due. Each kind of command gets the whole time-out once, and again wherever it has been answered. */
  patienceFor(situation: string): number {
    const { confirmed, slowestMs } = this.historyOf(situation);
    const isIgnored = slowestMs === undefined && this.ignoredKinds.has(familyOf(situation));
    if (!confirmed && !isIgnored) return this.timeoutMs;
    const latest = slowestMs ?? this.latencies.quantile(0.95);
    return Math.min(this.timeoutMs, Math.max(this.briefMs, 2 * latest));
  }

  /** The wait for what a server may never send. It stops once the server has shown that it does not. */
  courtesyFor(situation: string): number {
    const { silences, answers, slowestMs } = this.historyOf(situation);
    // Among many silences, a rare answer was only something else passing by.
    if (slowestMs !== undefined && silences < 2 + 4 * answers)
      return Math.min(this.timeoutMs, Math.max(this.briefMs, 2 * slowestMs));
    return silences < 2 ? this.briefMs : 0;
  }

  /** The most to wait where silence has been waited out before, if a rerun will confirm what comes of it. */
  hasteIn(situation: string): number {
    const { silences, slowestMs = 0 } = this.historyOf(situation);
    if (silences === 0) return this.timeoutMs;
    return Math.max(LEAST_HASTE_MS, 2 * slowestMs, 4 * this.latencies.quantile(1));
  }

  /** No command has been answered in this state, and one has had the whole time-out. */
  isDeafIn(state: string): boolean {
    return this.listensIn.get(state) === false;
  }

  noteCommand(state: string, isAnswered: boolean, waitedMs: number): void {
    if (isAnswered || (waitedMs >= this.timeoutMs && !this.listensIn.has(state)))
      this.listensIn.set(state, isAnswered);
  }

  /** The most to wait for the rest of a reply that lacks what is due. It is brief where no rest has ever come late. */
  restMsIn(situation: string): number {
    return (this.fruitlessRests.get(situation) ?? 0) >= FRUITLESS_WAITS ? this.briefMs : this.timeoutMs;
  }

  /** A reply has been taken, after a wait in vain for its rest or not. */
  noteRest(situation: string, wasInVain: boolean, longestPauseMs: number): void {
    const fruitless = (this.fruitlessRests.get(situation) ?? 0) + (wasInVain ? 1 : 0);
    // Most replies have no pause, and `briefMs` sorts the samples.
    const cameLate = longestPauseMs > 0 && longestPauseMs > this.briefMs / 2;
    this.fruitlessRests.set(situation, cameLate ? Number.NEGATIVE_INFINITY : fruitless);
  }

  /** A wait longer than `quietMs` has ended. */
  noteLinger(situation: string, longestPauseMs: number): void {
    const fruitless = this.fruitlessLingers.get(situation) ?? 0;
    this.fruitlessLingers.set(
      situation,
      longestPauseMs > this.quietMs / 2 ? Number.NEGATIVE_INFINITY : fruitless + 1,
    );
  }

  noteSilence(situation: string, waitedMs: number): void {
    const history = this.historyOf(situation);
    history.silences++;
    if (waitedMs < this.timeoutMs) return;
    history.confirmed = true;
    this.ignoredKinds.add(familyOf(situation));
  }

  noteAnswer(situation: string, latencyMs: number): void {
    const history = this.historyOf(situation);
    history.answers++;
    history.slowestMs = Math.max(history.slowestMs ?? 0, latencyMs);
  }

  noteExchange(latencyMs: number, wholeMs: number): void {
    this.slowestMs = Math.max(this.slowestMs, wholeMs);
    this.latencies.add(latencyMs);
    this.durations.add(wholeMs);
  }

  /** Each reply so far has come in one piece, and enough of them were waited out to be sure of it. */
  writesOnce(setting: string): boolean {
    return !this.writesTwice && this.isFamiliarWith(setting);
  }

  noteQuiet(setting: string): void {
    this.quietWindows.set(setting, (this.quietWindows.get(setting) ?? 0) + 1);
  }

  noteSecondWrite(): void {
    this.writesTwice = true;
  }

  notePause(pauseMs: number): void {
    this.pauses.add(pauseMs);
  }

  /** Silences under a wrong framing say nothing of the right one. */
  forgetSilences(): void {
    this.histories.clear();
    this.ignoredKinds.clear();
    this.listensIn.clear();
  }

  noteGap(gapMs: number): void {
    this.gaps.add(gapMs);
  }

  private isFamiliarWith(setting: string): boolean {
    return (this.quietWindows.get(setting) ?? 0) >= QUIET_WINDOWS_TO_TRUST;
  }

  private historyOf(situation: string): SilenceHistory {
    const history = this.histories.get(situation) ?? { silences: 0, answers: 0, confirmed: false };
    this.histories.set(situation, history);
    return history;
  }
}

/** What the other players are told of a command is of one kind, wherever they sit. */
function familyOf(situation: string): string {
  return kindOf(situation).replace(/:.*/, ':');
}
