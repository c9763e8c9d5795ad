import type { Message } from '../text/messages.js';

export interface Latency {
  readonly p50Ms: number;
  readonly p99Ms: number;
  readonly maxMs: number;
}

/** `idle`, `half` and `deaf` are `play` beside a client that idles, stops in mid-message or stops reading. */
export const LOAD_SCENARIOS = ['play', 'tables', 'idle', 'half', 'deaf'] as const;
export type LoadScenario = (typeof LOAD_SCENARIOS)[number];

export interface LoadSample {
  /** Milliseconds since the run began. */
  readonly at: number;
  /** Clients being served at that moment. */
  readonly clients: number;
  readonly movesPerSecond: number;
  /** Null where nothing was answered since the sample before. */
  readonly latency: Latency | null;
  /** That of its stretch. */
  readonly scenario?: string;
}

/** One timed stretch of the run. */
export interface LoadStretch {
  /** One of `LOAD_SCENARIOS`, or any other name that comes with a `title`. */
  readonly scenario: string;
  readonly title?: Message;
  /** It was to keep to the plan's rate. Records that do not say had only `play` do so. */
  readonly paced?: boolean;
  readonly clients: number;
  readonly seconds: number;
  /** Commands that were answered, refusals included. */
  readonly moves: number;
  readonly games: number;
  readonly refusals: number;
  readonly timeouts: number;
  /** Connections that the server closed or reset. */
  readonly resets: number;
  /** At a fixed rate, moves that were due and never sent. */
  readonly missed: number;
  readonly latency: Latency | null;
  /** The share of the time in which the generator had work to do. Near 1, it was the bottleneck. */
  readonly generatorBusy: number;
}

export const PROOF_OUTCOMES = ['hit', 'miss', 'refused', 'left', 'unanswered'] as const;

/** What one player sent and got in one round. The lines are the server's own text. */
export interface ProofCell {
  readonly sent: string;
  /** Its place in the order of sending, from 1. */
  readonly order: number | null;
  readonly outcome: (typeof PROOF_OUTCOMES)[number] | null;
  readonly received: readonly string[];
}

/** The smallest stretch of one table's history that no serial order explains, with a column for each player. */
export interface Proof {
  readonly caseId: string;
  readonly players: readonly string[];
  /** A null round is the end of the game, and a null cell a player who had left. */
  readonly rows: readonly { readonly round: number | null; readonly cells: readonly (ProofCell | null)[] }[];
}

export interface TurnLockSummary {
  readonly tables: number;
  /** Contended rounds that were checked. */
  readonly rounds: number;
  readonly leavingRounds: number;
  readonly panelsChecked: boolean;
  /** How many final scores were checked. */
  readonly scores: number;
}

/** Figures that only one game has. A null cell was not measured. */
export interface LoadTable {
  readonly head: readonly Message[];
  readonly rows: readonly (readonly (Message | number | null)[])[];
}

export interface LoadSummary {
  readonly series: readonly LoadSample[];
  readonly commands: readonly (Latency & {
    readonly command: string;
    readonly count: number;
    readonly login?: boolean;
  })[];
  /** What was asked for. */
  readonly plan?: { readonly bots: number; readonly seconds: number; readonly rate: number | null };
  /** The ids of the cases that are about load. The others only lay the ground for them. */
  readonly scenarios?: readonly string[];
  readonly stretches?: readonly LoadStretch[];
  /** The most clients that were served at once. Unless `reached`, the server would have taken more. */
  readonly ceiling?: { readonly served: number; readonly reached: boolean };
  readonly turnLock?: TurnLockSummary;
  readonly proof?: Proof;
  /** The game's own sentences: what was found, and what a reader must know before trusting the figures. */
  readonly findings?: readonly Message[];
  readonly caveats?: readonly Message[];
  /** They take the place of the table of stretches. */
  readonly tables?: readonly LoadTable[];
  /** What the series' `latency` and `movesPerSecond` measure, where it is not answers to moves. */
  readonly chartTitles?: { readonly latency: Message; readonly rate: Message };
}
