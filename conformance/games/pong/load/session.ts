// The figures of a load run, as the record keeps them.

import { defineTexts, type Message } from '../../../kit/engine.js';
import { type Latency, type LoadPlan, LoadSession, type LoadSummary } from '../../../kit/load.js';
import { tenths } from '../bench.js';
import type { Control } from '../scenes/pace.js';
import type { Timings } from './bots.js';

const names = defineTexts('pong.scenario', {
  calm: { en: 'Plain play', es: 'Juego normal' },
  flood: { en: '+ a flood of input', es: '+ avalancha de entradas' },
  strangers: { en: '+ strangers', es: '+ desconocidos' },
});

const texts = defineTexts('pong.figures', {
  jitter: { en: 'Frame jitter', es: 'Desfase de los estados' },
  lag: { en: 'Input lag', es: 'Retardo de la entrada' },
  lagChart: { en: 'Input lag, in ms', es: 'Retardo de la entrada, en ms' },
  rate: { en: 'States/s', es: 'Estados/s' },
  rateChart: { en: 'States a second', es: 'Estados por segundo' },
  turns: { en: 'Turns', es: 'Giros' },
  median: { en: 'Median, ms', es: 'Mediana, ms' },
  p99: { en: '99%, ms', es: '99 %, ms' },
  most: { en: 'Worst, ms', es: 'Máximo, ms' },
  meaning: {
    en: 'Jitter is how far the gap between two states is from 16.7 ms. Lag is the time from a turn of the paddle to the first state that shows it.',
    es: 'El desfase es cuánto se aparta de 16,7 ms el hueco entre dos estados. El retardo va de un giro de la pala al primer estado que lo muestra.',
  },
  knocks: {
    en: 'Strangers connected {count|# time|# times}.',
    es: 'Los desconocidos se conectaron {count|# vez|# veces}.',
  },
  busy: {
    en: 'This machine was too busy to keep time itself, so the host may be steadier than this.',
    es: 'Esta máquina estaba demasiado ocupada para llevar el ritmo, así que el anfitrión puede ser más regular.',
  },
});

export type Scenario = keyof typeof names;

const EACH = { share: 1 / 3, shortestSampleMs: 500 };
const SCENARIOS = {
  calm: { ...EACH, title: names.calm() },
  flood: { ...EACH, title: names.flood() },
  strangers: { ...EACH, title: names.strangers() },
};

export interface Timed extends Timings {
  readonly scenario: Scenario;
  readonly states: number;
  readonly lag: Latency | null;
  readonly knocks: number;
  readonly control: Control;
  /** The bench's own machine could not keep 60 Hz. */
  readonly isBusy: boolean;
}

function rowOf({ scenario }: Timed, count: number, times: Latency | null): (Message | number | null)[] {
  return [
    names[scenario](),
    count,
    ...(['p50Ms', 'p99Ms', 'maxMs'] as const).map((key) => times && tenths(times[key])),
  ];
}

export class PongSession extends LoadSession<Scenario> {
  readonly timed = new Map<string, Timed>();

  constructor(plan: LoadPlan) {
    super(plan, SCENARIOS);
  }

  override summary(): LoadSummary {
    const { stretches = [], ...summary } = super.summary();
    const inPlay = stretches.map((stretch) => {
      const timed = this.timed.get(stretch.scenario);
      return timed ? { ...stretch, seconds: timed.playedMs / 1000 } : stretch;
    });
    return { ...summary, stretches: inPlay, ...ownFigures([...this.timed.values()]) };
  }
}

function ownFigures(timed: readonly Timed[]): Partial<LoadSummary> {
  const times = [texts.median(), texts.p99(), texts.most()];
  const count = timed.find(({ scenario }) => scenario === 'strangers')?.knocks;
  return {
    tables: [
      {
        head: [texts.jitter(), texts.rate(), ...times],
        rows: timed.map((each) =>
          rowOf(each, tenths((1000 * each.states) / each.playedMs || 0), each.jitter),
        ),
      },
      {
        head: [texts.lag(), texts.turns(), ...times],
        rows: timed.map((each) => rowOf(each, each.turns, each.lag)),
      },
    ],
    chartTitles: { latency: texts.lagChart(), rate: texts.rateChart() },
    findings: [...(timed.length > 0 ? [texts.meaning()] : []), ...(count ? [texts.knocks({ count })] : [])],
    caveats: timed.some(({ isBusy }) => isBusy) ? [texts.busy()] : [],
  };
}
