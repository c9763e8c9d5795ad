import type { Court } from './court.js';
import { sameScore } from './court.js';
import { type Frame, type RecordingClient, TICK_MS } from './recording-client.js';

const CLOCK_SLACK_MS = 7;
/** More than any ball moves in a tick, as a share of the field. */
const LEAP_SHARE = 0.25;

/** A connection that got playable settings. All that it saw is judged. */
export class Recording {
  /** It was sent something for which a host may close it. */
  provoked = false;
  /** The host may have lost its place among the inputs. */
  spoilt = false;

  constructor(
    readonly client: RecordingClient,
    readonly court: Court,
  ) {}

  get frames(): readonly Frame[] {
    return this.client.frames;
  }

  /** The nearest that there is. There must be one. */
  at(n: number): Frame {
    const frame = this.frames[Math.max(0, Math.min(n, this.frames.length - 1))];
    if (!frame) throw new Error('The recording has no state');
    return frame;
  }

  /** Both ends included. */
  span(from: number, to: number): Frame[] {
    return this.frames.slice(Math.max(0, from), Math.max(0, to + 1));
  }

  ballStep(n: number): { dx: number; dy: number } {
    const [before, now] = [this.at(n - 1), this.at(n)];
    return { dx: now.ballX - before.ballX, dy: now.ballY - before.ballY };
  }

  /** How many ticks the host's own clock puts between this state and the last. A busy host may fold several into one. */
  ticksAt(n: number): number {
    const ms = this.at(n).clockMs - this.at(n - 1).clockMs;
    // One that catches up sends the states that it owes right behind.
    const catchesUp = n + 1 < this.frames.length && this.at(n + 1).clockMs - this.at(n).clockMs <= 1;
    return Math.abs(ms - TICK_MS) <= CLOCK_SLACK_MS || ms <= 0 || catchesUp ? 1 : ms / TICK_MS;
  }

  leapsAt(n: number): boolean {
    return Math.abs(this.ballStep(n).dx) > LEAP_SHARE * (this.court.right - this.court.left);
  }

  /** A point, or the ball put back or served. A host may put the paddles back too. */
  restartsAt(n: number): boolean {
    const moves = (at: number): boolean => Object.values(this.ballStep(at)).some((step) => step !== 0);
    return !sameScore(this.at(n - 1), this.at(n)) || this.leapsAt(n) || (moves(n) && !moves(n - 1));
  }

  /** Each move of the guest's paddle from a state on, in pixels downwards. */
  movesFrom(from: number): Move[] {
    return this.frames.slice(Math.max(from, 1)).flatMap(({ n, guestY }) => {
      const by = guestY - this.at(n - 1).guestY;
      return by === 0 || this.restartsAt(n) ? [] : [{ n, by }];
    });
  }
}

export interface Move {
  readonly n: number;
  readonly by: number;
}
