// Runs the bots of any game at once, for a time, flat out or at a fixed rate.
import type { Meter } from './meter.js';
import { Schedule } from './schedule.js';

const WATCH_MS = 50;

export interface Pacing {
  readonly durationMs: number;
  /** Moves a second among all the bots. Without it, each bot moves again as soon as it is answered. */
  readonly rate?: number | undefined;
  /** Ends the run early. */
  readonly signal?: AbortSignal | undefined;
}

/** One bot's view of the run. */
export interface BotRun {
  readonly meter: Meter;
  /** The time is up, or the run has been stopped. For a move that takes long. */
  isOver(): boolean;
  /** The next move is due already. A bot may then make it without returning, which saves 3% of a quick bot's time. */
  isDue(now: number): boolean;
  /** Ends the run for every bot. */
  stop(): void;
  /** Waits, but not past the end of the run. */
  pause(ms: number): Promise<void>;
  /** Times a move, once for each. At a fixed rate it adds the wait behind earlier answers, and sets the next move's time. */
  timeMove(command: string, serviceMs: number): void;
}

/** One client, or the clients that play one game together. */
export interface Bot<Fault = never> {
  /** A fault takes this bot out of play. An error stops them all. */
  move(run: BotRun): Promise<Fault | undefined>;
  /** Is called every so often, for a bot that is too quick to set a timer for each move. */
  watch?(run: BotRun): void;
}

/** Says when a run ends, and wakes those who are waiting if it ends early. */
class Clock {
  private readonly sleepers = new Set<() => void>();

  constructor(public endsAt: number) {}

  readonly isOver = (): boolean => performance.now() >= this.endsAt;

  readonly pause = (ms: number): Promise<void> =>
    new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, Math.max(0, Math.min(ms, this.endsAt - performance.now())));
      this.sleepers.add(wake);
    });

  readonly stop = (): void => {
    this.endsAt = Math.min(this.endsAt, performance.now());
    for (const wake of this.sleepers) wake();
  };
}

/** Makes one move at least, even if the process has stalled for the whole of a short run. */
async function flatOut<Fault>(bot: Bot<Fault>, run: BotRun): Promise<Fault | undefined> {
  for (;;) {
    const fault = await bot.move(run);
    if (fault !== undefined || run.isOver()) return fault;
  }
}

async function onSchedule<Fault>(
  bot: Bot<Fault>,
  run: BotRun,
  schedule: Schedule,
  clock: Clock,
): Promise<Fault | undefined> {
  do {
    const earlyMs = schedule.dueAt - performance.now();
    if (earlyMs > 0) await run.pause(earlyMs);
    if (schedule.dueAt >= clock.endsAt) break;
    const fault = await bot.move(run);
    if (fault !== undefined) return fault;
  } while (!run.isOver());
  run.meter.counts.missed += schedule.backlogAt(clock.endsAt);
  return undefined;
}

/** Ends once every bot has finished the move that it was making. Gives their faults, the earliest first. */
export async function drive<Fault>(
  bots: readonly Bot<Fault>[],
  meter: Meter,
  { durationMs, rate, signal }: Pacing,
): Promise<Fault[]> {
  if (signal?.aborted) return [];
  const start = performance.now();
  const clock = new Clock(start + durationMs);
  const faults: Fault[] = [];
  const errors: unknown[] = [];
  const playing = new Map<Bot<Fault>, BotRun>();

  const play = async (bot: Bot<Fault>, at: number): Promise<void> => {
    const schedule = rate ? new Schedule(start + (1000 * at) / rate, (1000 * bots.length) / rate) : undefined;
    const timeMove = (command: string, serviceMs: number): void =>
      meter.record(command, schedule ? schedule.complete(serviceMs) : serviceMs);
    const isDue = (now: number): boolean => now < clock.endsAt && (!schedule || schedule.dueAt <= now);
    const run = { meter, isDue, isOver: clock.isOver, stop: clock.stop, pause: clock.pause, timeMove };
    playing.set(bot, run);
    try {
      const fault = await (schedule ? onSchedule(bot, run, schedule, clock) : flatOut(bot, run));
      if (fault !== undefined) faults.push(fault);
    } catch (error) {
      errors.push(error);
      clock.stop();
    }
    playing.delete(bot);
  };
  const watch = (): void => {
    for (const [bot, run] of playing) bot.watch?.(run);
  };

  // On a busy machine a timer can fire with answers already in the kernel: poll once more.
  const watching = setInterval(() => setImmediate(watch), WATCH_MS);
  signal?.addEventListener('abort', clock.stop);
  await Promise.all(bots.map(play));
  signal?.removeEventListener('abort', clock.stop);
  clearInterval(watching);
  if (errors.length > 0) throw errors[0];
  return faults;
}
