// A run of `load`, whatever its game: its plan, its timed scenarios, its cases and its part of the record.

import { type Bot, drive, type Pacing } from '../../load/driver.js';
import { type Measurement, Meter, type Sample } from '../../load/meter.js';
import type { WireEvent } from '../../protocol/transcript.js';
import type { LoadSummary } from '../../reports/load-record.js';
import type { CaseResult, Finding } from '../../reports/record.js';
import type { Message } from '../../text/messages.js';
import type { Evidence } from './case.js';
import type { Findings, RunSetup } from './run.js';
import type { Load, NamedCase } from './suite.js';

const SHORTEST_SAMPLE_MS = 100;
const SAMPLES_A_RUN = 300;
const MOST_EVIDENCE = 400;

export interface LoadPlan {
  readonly bots: number;
  readonly seconds: number;
  readonly rate: number | null;
}

export interface Scenario {
  /** Its share of `--duration`. */
  readonly share: number;
  /** Without it, the reports must know the scenario's name. */
  readonly title?: Message;
  /** It ignores `--rate`. */
  readonly flatOut?: boolean;
  /** The record lists the latency of each of its commands. */
  readonly listsCommands?: boolean;
  /** For a game whose moves are few a second. */
  readonly shortestSampleMs?: number;
}

/** What the cases of one run share: its plan, and the figures that they take, one scenario at a time. */
export class LoadSession<Name extends string> {
  /** Times the logins, which the record lists apart. */
  readonly logins = new Meter(0);
  ceiling: LoadSummary['ceiling'];
  onSample: ((sample: Sample) => void) | undefined;
  /** Ctrl-C. */
  signal: AbortSignal | undefined;
  private running: readonly [Name, Meter] | undefined;
  private readonly startedAt = performance.now();
  private readonly measurements = new Map<Name, Measurement>();

  constructor(
    readonly plan: LoadPlan,
    private readonly scenarios: Readonly<Record<Name, Scenario>>,
  ) {}

  pacing(name: Name): Pacing {
    const { share, flatOut } = this.scenarios[name];
    const { seconds, rate } = this.plan;
    return { durationMs: 1000 * seconds * share, rate: (!flatOut && rate) || undefined, signal: this.signal };
  }

  /** When a scenario that starts now must end. */
  endOf(name: Name): number {
    return performance.now() + this.pacing(name).durationMs;
  }

  /** Drives the bots for the scenario's time, and measures them. */
  play<Fault>(name: Name, bots: readonly Bot<Fault>[], clients = bots.length): Promise<Fault[]> {
    return this.measure(name, clients, (meter) => drive(bots, meter, this.pacing(name)));
  }

  /** A scenario that is played again keeps its last figures. */
  async measure<T>(name: Name, clients: number, play: (meter: Meter) => Promise<T>): Promise<T> {
    const { shortestSampleMs = SHORTEST_SAMPLE_MS } = this.scenarios[name];
    const everyMs = Math.max(shortestSampleMs, (1000 * this.plan.seconds) / SAMPLES_A_RUN);
    const meter = new Meter(clients, { everyMs, onSample: this.onSample });
    this.running = [name, meter];
    try {
      return await play(meter);
    } finally {
      this.stopMeasuring();
    }
  }

  measured(name: Name): Measurement | undefined {
    return this.measurements.get(name);
  }

  /** After Ctrl-C, it includes the scenario that was cut short. */
  summary(): LoadSummary {
    this.stopMeasuring();
    const { plan, ceiling, scenarios } = this;
    const measured = [...this.measurements];
    const series = measured.flatMap(([scenario, { series }]) =>
      series.map((sample) => ({ ...sample, at: Math.round(sample.at - this.startedAt), scenario })),
    );
    return {
      series: series.sort((one, other) => one.at - other.at),
      plan,
      stretches: measured.map(([scenario, { series: _, commands: __, ...figures }]) => {
        const { title, flatOut } = scenarios[scenario];
        return { scenario, ...(title && { title }), ...(plan.rate && { paced: !flatOut }), ...figures };
      }),
      commands: [
        ...measured.flatMap(([name, { commands }]) => (scenarios[name].listsCommands ? commands : [])),
        ...this.logins.stop().commands.map((command) => ({ ...command, login: true })),
      ],
      ...(ceiling && { ceiling }),
    };
  }

  private stopMeasuring(): void {
    if (this.running) this.measurements.set(this.running[0], this.running[1].stop());
    this.running = undefined;
  }
}

/** What a game gives for a run of `load`. */
export interface LoadDefinition<Case, Setup> {
  readonly session: Pick<LoadSession<string>, 'onSample' | 'signal' | 'summary'>;
  /** Cases of the graded run that take the blame for a fault that has nothing to do with load. */
  readonly groundwork: readonly Case[];
  /** The cases that are about load. */
  readonly scenarios: readonly Case[];
  run(cases: readonly Case[], setup: Setup): Promise<Findings>;
}

export function loadRun<Case extends NamedCase, Setup extends RunSetup>({
  session,
  groundwork,
  scenarios,
  run,
}: LoadDefinition<Case, Setup>): Load<Setup> {
  const cases = [...new Set([...groundwork, ...scenarios])];
  return {
    cases,
    async judge(setup, onSample) {
      session.onSample = onSample;
      session.signal = setup.signal;
      const findings = await run(cases, setup);
      return {
        ...findings,
        cases: findings.cases.map(withOnlyItsEvidence),
        load: { ...session.summary(), scenarios: scenarios.map(({ id }) => id) },
      };
    },
  };
}

/** Bots keep little or no transcript, so the bytes that prove something are added to the case's. */
export function keptIn(log: WireEvent[], events: readonly WireEvent[] = []): Evidence {
  log.push(...events);
  return { events };
}

/** A whole transcript of load would be far too long to keep. */
function withOnlyItsEvidence(result: CaseResult): CaseResult {
  const { observed, readings, transcript } = result;
  const cited = new Set([result, observed, ...readings].flatMap(({ evidence }) => evidence));
  const kept = [...cited].sort((one, other) => one - other).slice(-MOST_EVIDENCE);
  const renumbered = <T extends Finding>(finding: T): T => ({
    ...finding,
    evidence: finding.evidence.map((at) => kept.indexOf(at)).filter((at) => at >= 0),
  });
  return {
    ...renumbered(result),
    observed: renumbered(observed),
    readings: readings.map(renumbered),
    transcript: kept.flatMap((at) => transcript[at] ?? []),
  };
}
