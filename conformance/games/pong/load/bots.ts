// Pong's bots: a guest who times how steadily the states come and how soon the paddle answers, and strangers.

import { INPUT_BYTES } from '../../../../protocol/pong/figures.js';
import { type BotRun, drive, type Measurement, Meter } from '../../../kit/load.js';
import type { Target, WireEvent } from '../../../kit/wire.js';
import { type Court, isFlying, isWon, sameScore } from '../court.js';
import { type Frame, RecordingClient, TICK_MS } from '../recording-client.js';

/** After each state, so 12,000 a second. */
export const FLOOD_INPUTS = 200;
const LONGEST_SWING = 20;
/** A turn that is still unanswered after this long counts, with the time so far. */
const OVERDUE_MS = 250;
const KNOCK = { patienceMs: 200, leastPauseMs: 50 };

export interface Game {
  readonly client: RecordingClient;
  readonly court: Court;
  /** The direction that moves the paddle downwards. */
  readonly downwards: number;
}

export interface Timings {
  /** Time in play, without the changes of game. */
  readonly playedMs: number;
  readonly jitter: Measurement['latency'];
  readonly turns: number;
  /** The states of each game that it took. */
  readonly games: readonly Frame[][];
  /** The turn that took longest. */
  readonly slowest: readonly WireEvent[];
}

/** A host may hold the paddles while the ball rests. One that stands at a wall was driven there by old input. */
function mayBeHeld(frames: readonly Frame[], { n, guestY }: Frame, court: Court): boolean {
  const room = Math.min(guestY - court.top, court.lowestPaddle - guestY);
  return !isFlying(frames, n, court) && room > (court.middle - court.top) / 4;
}

/** Swings the paddle about the middle. The lag is from each turn to the first state that shows it. */
export class PaddleBot {
  /** Time in play, without the changes of game. */
  playedMs = 0;
  private readonly jitter = new Meter(1);
  private readonly games: Frame[][] = [];
  private turns = 0;
  private slowest: { ms: number; events: WireEvent[] } = { ms: 0, events: [] };

  constructor(
    private readonly inputsEach: number,
    /** Its moves are states, and its latency is the input lag. */
    private readonly lag: Meter,
  ) {}

  /** Until the time is up or the game is won. */
  async play({ client, court, downwards }: Game, ms: number): Promise<void> {
    const { frames } = client;
    const [start, first] = [performance.now(), frames.length];
    const input = (): Buffer => Buffer.alloc(this.inputsEach * INPUT_BYTES, client.input(way * downwards));
    let way = (client.newest?.guestY ?? 0) < court.middle ? 1 : -1;
    let turn: { since: number; sent: WireEvent } | undefined;
    let [seen, shownAt] = [first, first];
    let timer: NodeJS.Timeout | undefined;
    const turnRound = (): void => {
      [way, timer] = [-way, undefined];
      const sent = client.send(input());
      turn = { since: sent.at, sent };
    };

    const look = (frame: Frame, before: Frame): void => {
      this.lag.counts.moves++;
      this.jitter.record('', Math.abs(frame.at - before.at - TICK_MS));
      const moved = sameScore(frame, before) ? frame.guestY - before.guestY : 0;
      if (!turn) return;
      if (moved * way > 0) {
        this.note(frame.at - turn.since, [turn.sent, frame]);
        [turn, shownAt] = [undefined, frame.n];
      } else if (moved === 0 && mayBeHeld(frames, frame, court)) {
        turn.since = Math.min(frame.at, turn.since + frame.at - before.at);
      }
    };

    try {
      await client.play(input, (newest) => {
        for (const frame of frames.slice(seen)) look(frame, frames[frame.n - 1] ?? frame);
        seen = frames.length;
        const hasSwung = (newest.guestY - court.middle) * way > 0 || newest.n > shownAt + LONGEST_SWING;
        // At any moment of a tick, as a key is pressed.
        if (!turn && hasSwung && newest.n > shownAt + 1)
          timer ??= setTimeout(turnRound, Math.random() * TICK_MS);
        return newest.at - start >= ms || (isWon(newest) && !isFlying(frames, newest.n, court));
      });
    } finally {
      clearTimeout(timer);
      const overdueMs = turn ? (client.newest?.at ?? 0) - turn.since : 0;
      if (turn && overdueMs > OVERDUE_MS) this.note(overdueMs, [turn.sent, ...frames.slice(-1)]);
      this.lag.counts.games++;
      this.games.push(frames.slice(first));
      this.playedMs += performance.now() - start;
    }
  }

  stop(): Timings {
    const { games, turns, playedMs } = this;
    return { playedMs, jitter: this.jitter.stop().latency, turns, games, slowest: this.slowest.events };
  }

  private note(ms: number, events: WireEvent[]): void {
    this.turns++;
    this.lag.record('', ms);
    if (ms > this.slowest.ms) this.slowest = { ms, events };
  }
}

/** Strangers connect, send an input and go, over and over, until `stop`. That gives how many connected. */
export function startStrangers(target: Target, count: number): { stop(): Promise<number> } {
  // At most a thousand connections a second, however many strangers there are.
  const pauseMs = Math.max(KNOCK.leastPauseMs, count);
  const strangers = Array.from({ length: count }, (_, index) => {
    let waitMs = (index * pauseMs) / count;
    return {
      async move(run: BotRun): Promise<undefined> {
        await run.pause(waitMs);
        waitMs = pauseMs;
        if (!run.isOver() && (await knock(target))) run.meter.counts.moves++;
      },
    };
  });
  const [stopped, meter] = [new AbortController(), new Meter(count)];
  const driven = drive(strangers, meter, { durationMs: Number.POSITIVE_INFINITY, signal: stopped.signal });
  return {
    async stop() {
      stopped.abort();
      await driven;
      return meter.counts.moves;
    },
  };
}

async function knock(target: Target): Promise<boolean> {
  const client = await RecordingClient.open(target, KNOCK.patienceMs).catch(() => undefined);
  if (!client) return false;
  client.send(1);
  await client.changed(KNOCK.patienceMs);
  client.reset();
  await client.leave();
  return true;
}
