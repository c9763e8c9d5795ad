// The cases of `load`: the same game timed alone, under a flood of input, and with strangers at the door.
import type { Sample } from '../../../../load/meter.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail, inconclusive } from '../../../engine/case.js';
import type { Scene } from '../../../engine/scenes.js';
import type { Findings } from '../../../engine/suite.js';
import { type PongBench, type PongCase, tenths } from '../bench.js';
import { mustKeepRate, mustNotRush } from '../cases/timing.js';
import { isWon } from '../court.js';
import { ignoringLoss, NoGame } from '../guest-slot.js';
import { isBusy as isTooBusy, withControl } from '../scenes/pace.js';
import { mustSteer } from '../scenes/steering.js';
import { CASES, type PongSetup, runPongSuite } from '../suite.js';
import { FLOOD_INPUTS, knockOn, Stretch } from './paddle-bot.js';
import { type Scenario, summaryOf, type Timed } from './summary.js';

const MOST_LAG_MS = 100;
const MOST_JITTER_MS = 50;
const SHORTEST_MS = 1200;
const MOST_SAMPLES = 200;
const MOST_LOSSES = 3;
const MOST_GHOSTS = 5;
const GROUNDWORK = /^(settings\.frame|state\.frame|input\.direction)\/|\/whole-run$/;

const when = defineTexts('pong.when', {
  calm: { en: 'In plain play', es: 'En juego normal' },
  flood: { en: 'Under a flood of input', es: 'Con una avalancha de entradas' },
  strangers: { en: 'With strangers knocking', es: 'Con desconocidos llamando' },
});

const texts = defineTexts('pong.load', {
  steady: {
    en: '{when}, the states come steadily, 50 to 70 a second',
    es: '{when}, los estados llegan con regularidad, de 50 a 70 por segundo',
  },
  prompt: {
    en: '{when}, the paddle answers within {ms} ms',
    es: '{when}, la pala responde en {ms} ms como mucho',
  },
  lag: {
    en: 'Of {turns} turns, half showed within {p50} ms, and 99% within {p99} ms.',
    es: 'De {turns} giros, la mitad se vio en {p50} ms, y el 99 % en {p99} ms.',
  },
  jitter: {
    en: 'The rate holds, but 1% of the states came {p99} ms or more out of step.',
    es: 'El ritmo se mantiene, pero el 1 % de los estados llegó con un desfase de {p99} ms o más.',
  },
  noTurns: { en: 'No turn of the paddle could be timed.', es: 'No se pudo medir ningún giro de la pala.' },
  busy: {
    en: '{found} This machine was too busy to keep time itself, so run it again when it is idle.',
    es: '{found} Esta máquina estaba demasiado ocupada para medirlo, así que repítelo cuando esté libre.',
  },
});

export interface PongPlan {
  /** Strangers at once. */
  readonly bots: number;
  readonly seconds: number;
}

export class PongLoad {
  readonly cases: readonly PongCase[];
  private readonly own: readonly PongCase[];
  private readonly timed = new Map<Scenario, Timed>();
  private onSample: ((sample: Sample) => void) | undefined;

  constructor(private readonly plan: PongPlan) {
    this.own = (['calm', 'flood', 'strangers'] as const).flatMap((scenario) => this.casesOf(scenario));
    this.cases = [...CASES.filter(({ id }) => GROUNDWORK.test(id)), ...this.own];
  }

  async judge(setup: PongSetup, onSample?: (sample: Sample) => void): Promise<Findings> {
    this.onSample = onSample;
    const startedAt = performance.now();
    const findings = await runPongSuite(setup, this.cases);
    const scenarios = this.own.map(({ id }) => id);
    return {
      ...findings,
      load: {
        ...summaryOf([...this.timed.values()], startedAt),
        plan: { ...this.plan, rate: null },
        scenarios,
      },
    };
  }

  private async playFor(bench: PongBench, scenario: Scenario, stretch: Stretch, ms: number): Promise<number> {
    const { downwards } = await mustSteer(bench);
    let knocks = 0;
    for (let losses = 0; stretch.playedMs < ms && losses < MOST_LOSSES; ) {
      const recording = await bench.inGame(async (game) => game);
      const { client, court } = recording;
      const crowd = scenario === 'strangers' ? knockOn(bench.run.target, this.plan.bots) : undefined;
      if (
        !(await ignoringLoss(stretch.play({ client, court, downwards }, ms - stretch.playedMs))) &&
        !isWon(client.newest)
      )
        losses++;
      knocks += (await crowd?.stop()) ?? 0;
      if (crowd) bench.slot.ghosts = MOST_GHOSTS;
    }
    return knocks;
  }

  private sceneOf(scenario: Scenario): Scene<PongBench, Timed> {
    return async (bench) => {
      await mustSteer(bench);
      const ms = Math.max((1000 * this.plan.seconds) / 3, SHORTEST_MS);
      const sampling = { everyMs: Math.max(500, ms / MOST_SAMPLES), onSample: this.onSample };
      const stretch = new Stretch(scenario === 'flood' ? FLOOD_INPUTS : 1, sampling);
      const [played] = await Promise.allSettled([withControl(this.playFor(bench, scenario, stretch, ms))]);
      const timings = stretch.stop();
      // A host that takes one guest is judged on as much as its one game gave.
      const isRetired =
        played.status === 'rejected' && played.reason instanceof NoGame && played.reason.why === 'retired';
      if (played.status === 'rejected' && !(isRetired && timings.turns > 0)) throw played.reason;
      const { value: knocks = 0, control = [] } = played.status === 'fulfilled' ? played.value : {};
      const timed = {
        ...timings,
        scenario,
        knocks,
        control,
        isBusy: control.length > 0 && isTooBusy(control),
      };
      this.timed.set(scenario, timed);
      return timed;
    };
  }

  private casesOf(scenario: Scenario): PongCase[] {
    const scene = this.sceneOf(scenario);
    const check = (clause: string, expected: typeof texts.prompt, run: PongCase['run']): PongCase => ({
      id: `${clause}/${scenario}`,
      stage: 'ordinary',
      isolation: 'server',
      expected: expected({ when: when[scenario](), ms: MOST_LAG_MS }),
      run,
    });
    return [
      check('state.rate', texts.steady, async (bench) => {
        mustNotRush(bench);
        const { games, control, isBusy, jitter } = await bench.scene(scene);
        mustNotRush(bench);
        mustKeepRate(bench, games, control);
        if (jitter && jitter.p99Ms > MOST_JITTER_MS && !isBusy)
          bench.conclude('warn', texts.jitter({ p99: tenths(jitter.p99Ms) }));
      }),
      check('input.newest', texts.prompt, async (bench) => {
        const {
          lag: { latency },
          turns,
          slowest,
          isBusy,
        } = await bench.scene(scene);
        if (!latency) inconclusive(texts.noTurns());
        const found = texts.lag({ turns, p50: Math.round(latency.p50Ms), p99: Math.round(latency.p99Ms) });
        const mostMs = MOST_LAG_MS + Math.min(...bench.slot.recordings.map(({ client }) => client.connectMs));
        if (latency.p50Ms <= mostMs)
          return bench.conclude(latency.p99Ms > mostMs && !isBusy ? 'warn' : 'pass', found, ...slowest);
        if (isBusy) inconclusive(texts.busy({ found }));
        fail(found, bench.show(...slowest));
      }),
    ];
  }
}
