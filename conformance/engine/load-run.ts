// What a run of `load` keeps, whatever its game.
import { type Measurement, Meter, type Sample } from '../../load/meter.js';
import type { LoadSummary } from '../../reports/load-record.js';
import type { CaseResult, Finding } from '../../reports/record.js';
import type { Message } from '../../text/messages.js';

const SHORTEST_SAMPLE_MS = 100;
const SAMPLES_A_RUN = 300;
const MOST_EVIDENCE = 400;

export interface LoadPlan {
  readonly bots: number;
  readonly seconds: number;
  readonly rate: number | null;
}

/** The timed stretches of one run, one at a time. A scenario that is played again keeps its last figures. */
export class Stretches<Scenario extends string> {
  onSample: ((sample: Sample) => void) | undefined;
  private running: readonly [Scenario, Meter] | undefined;
  private readonly startedAt = performance.now();
  private readonly measurements = new Map<Scenario, Measurement>();

  constructor(
    private readonly plan: LoadPlan,
    private readonly titles?: Readonly<Record<Scenario, Message>>,
  ) {}

  async measure<T>(scenario: Scenario, clients: number, stretch: (meter: Meter) => Promise<T>): Promise<T> {
    const everyMs = Math.max(SHORTEST_SAMPLE_MS, (1000 * this.plan.seconds) / SAMPLES_A_RUN);
    const meter = new Meter(clients, { everyMs, onSample: this.onSample });
    this.running = [scenario, meter];
    try {
      return await stretch(meter);
    } finally {
      this.stopMeasuring();
    }
  }

  measured(scenario: Scenario): Measurement | undefined {
    return this.measurements.get(scenario);
  }

  /** After Ctrl-C, it includes the stretch that was cut short. */
  summary(): Pick<LoadSummary, 'series' | 'plan' | 'stretches'> {
    this.stopMeasuring();
    const measured = [...this.measurements];
    const series = measured.flatMap(([scenario, { series }]) =>
      series.map((sample) => ({ ...sample, at: Math.round(sample.at - this.startedAt), scenario })),
    );
    return {
      series: series.sort((one, other) => one.at - other.at),
      plan: this.plan,
      stretches: measured.map(([scenario, { series: _, commands: __, ...figures }]) => ({
        scenario,
        ...(this.titles && { title: this.titles[scenario] }),
        ...figures,
      })),
    };
  }

  private stopMeasuring(): void {
    if (this.running) this.measurements.set(this.running[0], this.running[1].stop());
    this.running = undefined;
  }
}

/** A whole transcript of load would be far too long to keep. */
export function withOnlyItsEvidence(result: CaseResult): CaseResult {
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
