import type fc from 'fast-check';
import type { WireEvent } from '../../../protocol/transcript.js';
import type { FuzzLimit } from '../../../reports/fuzz-record.js';
import type { Fault } from './fault.js';
import type { Step } from './script.js';
import type { Guide, Session } from './session.js';

/** What to do in one session. It may choose each step by what the model says by then. */
export type Script<S> = (session: S) => Promise<void>;

export type StepOf<S extends Session> = S['steps'][number];

export type Draw = <T>(arbitrary: fc.Arbitrary<T>) => T;

/** One playing of one script. */
export interface Trial<S extends Session> {
  readonly steps: readonly StepOf<S>[];
  readonly fault: Fault | undefined;
  /** The script was played to its end. */
  readonly whole: boolean;
  readonly checks: ReadonlyMap<string, number>;
  readonly log: readonly WireEvent[];
  /** The part of the log before the clients left. */
  readonly played: readonly WireEvent[];
  readonly timedOut: boolean;
  /** Something happened that a dead or hung server would explain. */
  readonly alarming: boolean;
}

/** All that the fuzzer needs of a game. */
export interface FuzzedGame<S extends Session> {
  /** The rows and columns of the table of what was reached. */
  readonly states: readonly string[];
  readonly commands: readonly string[];
  /** More findings of one clause would be the same fault again, under another command. */
  readonly mostFindingsPerClause?: number;

  /** A `careful` session is to confirm a fault, and waits for whatever may come late. */
  open(guide: Guide<StepOf<S>>, careful: boolean): S;
  /** Plays a step against the server and the model. It throws `Stop` where they part. */
  play(session: S, step: Step): Promise<void>;
  /** Judges what has come since the last step. */
  catchUp?(session: S): Promise<void>;
  /** Whether an error only ends its script, and is no defect of the bench. */
  endsScript?(error: unknown): boolean;

  /** The sequences of commands of one run. Runs count from 0. */
  sequences(run: number, draw: Draw): Iterable<Script<S>>;
  /** The odd messages of one run. */
  messages(run: number, draw: Draw): Iterable<Script<S>>;
  measureLimit?(play: (script: Script<S>) => Promise<Trial<S>>): Promise<FuzzLimit>;

  /** For shrinking: a message that is plainer than this one, or else the same. */
  plainer(text: string): string;
  /** The same script, with its clients and symbols in order of appearance. */
  tidy?(steps: readonly StepOf<S>[]): Step[];
  /** Whether shrinking may go on from `found`, although it has another clause or symptom. */
  isSameFault?(sought: Fault, found: Fault): boolean;
  /** Shrinking gives up a script at a step whose place the first one never had: it has lost its set-up. */
  placeOf?(step: StepOf<S>): string;
}
