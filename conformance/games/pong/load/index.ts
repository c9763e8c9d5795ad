// The cases of `load`: the same game timed alone, under a flood of input, and with strangers at the door.

import { defineTexts, fail, inconclusive, type Load, type Scene } from '../../../kit/engine.js';
import { type LoadPlan, loadRun } from '../../../kit/load.js';
import { type PongBench, type PongCase, tenths } from '../bench.js';
import { CASES } from '../catalogue.js';
import { isWon } from '../court.js';
import { ignoringLoss, NoGame } from '../guest-slot.js';
import { isBusy as isTooBusy, withControl } from '../scenes/pace.js';
import { mustSteer } from '../scenes/steering.js';
import { mustKeepRate, mustNotRush } from '../shared/rate.js';
import { type PongSetup, runPongSuite } from '../suite.js';
import { FLOOD_INPUTS, PaddleBot, startStrangers } from './bots.js';
import { PongSession, type Scenario, type Timed } from './session.js';

const MOST_LAG_MS = 100;
const MOST_JITTER_MS = 50;
const SHORTEST_MS = 1200;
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

/** Game after game, until the bot has been in play for so long. Gives how often strangers connected. */
async function playFor(bench: PongBench, bot: PaddleBot, ms: number, strangers: number): Promise<number> {
  const { downwards } = await mustSteer(bench);
  let knocks = 0;
  for (let losses = 0; bot.playedMs < ms && losses < MOST_LOSSES; ) {
    const recording = await bench.inGame(async (game) => game);
    const { client, court } = recording;
    const knocking = strangers > 0 ? startStrangers(bench.run.target, strangers) : undefined;
    if (
      !(await ignoringLoss(bot.play({ client, court, downwards }, ms - bot.playedMs))) &&
      !isWon(client.newest)
    )
      losses++;
    knocks += (await knocking?.stop()) ?? 0;
    if (knocking) bench.slot.ghosts = MOST_GHOSTS;
  }
  return knocks;
}

function sceneOf(session: PongSession, scenario: Scenario): Scene<PongBench, Timed> {
  return async (bench) => {
    await mustSteer(bench);
    const ms = Math.max(session.pacing(scenario).durationMs, SHORTEST_MS);
    const strangers = scenario === 'strangers' ? session.plan.bots : 0;
    const { played, timings } = await session.measure(scenario, 1, async (meter) => {
      const bot = new PaddleBot(scenario === 'flood' ? FLOOD_INPUTS : 1, meter);
      const [played] = await Promise.allSettled([withControl(playFor(bench, bot, ms, strangers))]);
      return { played, timings: bot.stop() };
    });
    // A host that takes one guest is judged on as much as its one game gave.
    const isRetired =
      played.status === 'rejected' && played.reason instanceof NoGame && played.reason.why === 'retired';
    if (played.status === 'rejected' && !(isRetired && timings.turns > 0)) throw played.reason;
    const { value: knocks = 0, control = [] } = played.status === 'fulfilled' ? played.value : {};
    const { moves: states = 0, latency: lag = null } = session.measured(scenario) ?? {};
    const timed = {
      ...timings,
      states,
      lag,
      scenario,
      knocks,
      control,
      isBusy: control.length > 0 && isTooBusy(control),
    };
    session.timed.set(scenario, timed);
    return timed;
  };
}

function casesOf(session: PongSession, scenario: Scenario): PongCase[] {
  const scene = sceneOf(session, scenario);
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
      const { lag: latency, turns, slowest, isBusy } = await bench.scene(scene);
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

/** The plan's bots are the strangers. */
export function pongLoad(plan: LoadPlan): Load<PongSetup> {
  const session = new PongSession({ ...plan, rate: null });
  return loadRun({
    session,
    groundwork: CASES.filter(({ id }) => GROUNDWORK.test(id)),
    scenarios: (['calm', 'flood', 'strangers'] as const).flatMap((scenario) => casesOf(session, scenario)),
    run: (cases, setup: PongSetup) => runPongSuite(setup, cases),
  });
}
