import {
  createHistogram,
  type EventLoopUtilization,
  performance,
  type RecordableHistogram,
} from 'node:perf_hooks';
import type { WireEvent } from '../protocol/transcript.js';

const MICROSECONDS = 1000;
const LONGEST_MS = 2 * 3_600_000;
/** Each has its histograms. Any more are timed together. */
const MOST_COMMANDS = 24;
const OTHER_COMMANDS = '…';

export interface Percentiles {
  readonly p50Ms: number;
  readonly p99Ms: number;
  readonly maxMs: number;
}

export interface Sample {
  /** On the process's monotonic clock. */
  readonly at: number;
  readonly clients: number;
  readonly movesPerSecond: number;
  readonly latency: Percentiles | null;
}

export interface Counts {
  /** Commands that were answered, refusals included. */
  moves: number;
  games: number;
  refusals: number;
  /** Answers that took longer than the time-out, or never came. */
  timeouts: number;
  /** Connections that the server closed or reset. */
  resets: number;
  /** At a fixed rate, moves that were due and never sent. */
  missed: number;
}

export interface Measurement extends Readonly<Counts> {
  readonly seconds: number;
  readonly clients: number;
  readonly latency: Percentiles | null;
  readonly commands: readonly (Percentiles & { readonly command: string; readonly count: number })[];
  readonly series: readonly Sample[];
  /** The share of the time in which the generator had work to do. */
  readonly generatorBusy: number;
}

export interface Sampling {
  readonly everyMs: number;
  readonly onSample?: ((sample: Sample) => void) | undefined;
}

function newHistogram(): RecordableHistogram {
  return createHistogram({ highest: LONGEST_MS * MICROSECONDS });
}

function percentilesOf(histogram: RecordableHistogram): Percentiles | null {
  if (histogram.count === 0) return null;
  const at = (percentile: number): number => histogram.percentile(percentile) / MICROSECONDS;
  return { p50Ms: at(50), p99Ms: at(99), maxMs: at(100) };
}

/** The latencies of one command. */
class Stopwatch {
  readonly recent = newHistogram();
  readonly total = newHistogram();

  /** A histogram takes whole numbers from 1. */
  record(ms: number): void {
    this.recent.record(Math.max(1, Math.round(ms * MICROSECONDS)));
  }
}

/** From the first thing that a client did to the first bytes that it got after that. */
export function latencyIn(events: readonly WireEvent[]): number | undefined {
  const start = events.findIndex(({ direction }) => direction === 'sent' || direction === 'opened');
  const [first, answer] = [
    events[start],
    events.slice(start).find(({ direction }) => direction === 'received'),
  ];
  return first && answer && answer.at - first.at;
}

/** Counts and times one scenario, from its creation to `stop`, in bounded memory. */
export class Meter {
  readonly counts: Counts = { moves: 0, games: 0, refusals: 0, timeouts: 0, resets: 0, missed: 0 };
  /** When the server last answered anyone. A server that is only slow is waited for. */
  answeredAt = 0;
  private readonly stopwatches = new Map<string, Stopwatch>();
  private readonly recent = newHistogram();
  private readonly total = newHistogram();
  private readonly series: Sample[] = [];
  private readonly startedAt = performance.now();
  private readonly loopAtStart: EventLoopUtilization = performance.eventLoopUtilization();
  private readonly timer: NodeJS.Timeout | undefined;
  private last = { at: this.startedAt, moves: 0 };

  constructor(
    private readonly clients: number,
    private readonly sampling?: Sampling,
  ) {
    this.timer = sampling && setInterval(() => this.sample(), sampling.everyMs).unref();
  }

  record(command: string, ms: number): void {
    (this.stopwatches.get(command) ?? this.newStopwatch(command)).record(ms);
  }

  noteExchange(command: string, events: readonly WireEvent[]): void {
    const ms = latencyIn(events);
    if (ms !== undefined) this.record(command, ms);
  }

  stop(): Measurement {
    clearInterval(this.timer);
    const seconds = (performance.now() - this.startedAt) / 1000;
    if (this.sampling && this.series.length === 0) this.sample();
    else this.collect();
    const commands = [...this.stopwatches].flatMap(([command, { total }]) => {
      const percentiles = percentilesOf(total);
      return percentiles ? [{ command, count: total.count, ...percentiles }] : [];
    });
    return {
      ...this.counts,
      seconds,
      clients: this.clients,
      latency: percentilesOf(this.total),
      commands,
      series: this.series,
      generatorBusy: performance.eventLoopUtilization(this.loopAtStart).utilization,
    };
  }

  private newStopwatch(command: string): Stopwatch {
    const label = this.stopwatches.size < MOST_COMMANDS ? command : OTHER_COMMANDS;
    const stopwatch = this.stopwatches.get(label) ?? new Stopwatch();
    this.stopwatches.set(label, stopwatch);
    return stopwatch;
  }

  private sample(): void {
    const now = { at: performance.now(), moves: this.counts.moves };
    const sample = {
      at: now.at,
      clients: this.clients - this.counts.resets,
      movesPerSecond: Math.round((1000 * (now.moves - this.last.moves)) / (now.at - this.last.at)),
      latency: this.collect(),
    };
    this.last = now;
    this.series.push(sample);
    this.sampling?.onSample?.(sample);
  }

  /** Moves the latest latencies into the totals. */
  private collect(): Percentiles | null {
    this.recent.reset();
    for (const { recent, total } of this.stopwatches.values()) {
      this.recent.add(recent);
      total.add(recent);
      recent.reset();
    }
    this.total.add(this.recent);
    return percentilesOf(this.recent);
  }
}
