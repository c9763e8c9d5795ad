import type { WireEvent } from '../../../protocol/transcript.js';
import { type Fault, Stop } from './fault.js';
import type { OddMessage } from './odd-message.js';
import type { Step } from './script.js';

/** The state of a client that has only connected. */
export const GUEST = 'guest';
/** What stands for the command of a step that has none. */
export const NO_COMMAND = { unknown: 'unknown', disconnect: 'disconnect' } as const;

/** A step, with what the model made of it. */
export interface PlayedStep extends Step {
  readonly state: string;
  readonly command: string;
  /** Undefined for a well-formed command. */
  readonly odd: OddMessage | undefined;
  /** What it tries, for a fault that `recurs`. */
  readonly kind?: string | undefined;
}

/** What a script is told of the faults that are known. */
export interface Guide<Played extends PlayedStep = PlayedStep> {
  /** Whether to go on past a fault that leaves the model true. */
  overlooks(fault: Pick<Fault, 'clause' | 'symptom' | 'verdict' | 'reading'>): boolean;
  avoids(step: Played): boolean;
}

/** One script being played, on connections of its own. A game adds its clients and its model. */
export abstract class Session<Played extends PlayedStep = PlayedStep> {
  readonly steps: Played[] = [];
  /** How often each clause was put to the test. */
  readonly checks = new Map<string, number>();
  /** Something happened whose effect the statement leaves open. Play goes on, but proves only a death. */
  adrift = false;
  abstract readonly log: readonly WireEvent[];

  constructor(readonly guide: Guide<Played>) {}

  /** Closes all that it opened, so that the next script finds the server as this one did. */
  abstract leave(): Promise<void>;

  /** Ends any wait at once, on Ctrl-C. */
  abandon(): void {}

  /** The last step cost a whole time-out. */
  get timedOut(): boolean {
    return this.log.at(-1)?.direction === 'silence';
  }

  /** Records a step that is about to be played. False if it is to be left out. */
  admits(step: Played): boolean {
    if (this.guide.avoids(step)) return false;
    this.steps.push(step);
    return true;
  }

  tests(clause: string): void {
    if (!this.adrift) this.checks.set(clause, (this.checks.get(clause) ?? 0) + 1);
  }

  /** For a fault that leaves the model true. Once it is known, it hides nothing behind it. */
  report(fault: Fault): void {
    if (!this.adrift && !this.guide.overlooks(fault)) throw new Stop(fault);
  }
}
