import type { Progress } from '../bots/commands.js';
import type { Sample } from '../load/meter.js';
import { wholeNumber } from '../settings/flags.js';
import { defineTexts, type Message } from '../text/messages.js';
import { type Game, needed } from './game-option.js';
import { addJudgedAction } from './judged-command.js';
import type { JudgedFlags, JudgedRun } from './judged-run.js';
import { tell } from './language.js';
import { addTargetCommand, onlyOption, option } from './options.js';
import type { CommandDeclaration } from './program.js';

const MOST_BOTS = 1000;
const DEFAULT_SECONDS = 10;
const MOST_SECONDS = 3600;
const HIGHEST_RATE = 100_000;

const texts = defineTexts('load', {
  description: {
    en: 'test the ceiling and turn locking with many bots at once, and time the server',
    es: 'prueba el máximo de clientes y el bloqueo de turnos con muchos bots a la vez, y mide el servidor',
  },
  bots: {
    en: "bots at once, as far as the server admits them (default: 50, or the policy's ceiling; pong: 10 strangers)",
    es: 'bots a la vez, hasta donde admita el servidor (por defecto, 50 o el máximo de la política; pong: 10 intrusos)',
  },
  duration: {
    en: 'seconds of load, shared among the scenarios (default: {seconds})',
    es: 'segundos de carga, repartidos entre los escenarios (por defecto, {seconds})',
  },
  live: {
    en: '{clients|# bot|# bots}, {rate} moves/s, p99 {p99} ms',
    es: '{clients|# bot|# bots}, {rate} jugadas/s, p99 {p99} ms',
  },
  stalled: { en: '{clients|# bot|# bots}, no answers', es: '{clients|# bot|# bots}, sin respuestas' },
  rate: {
    en: 'moves a second among all the bots, in plain play; not for pong (default: as fast as the server answers)',
    es: 'jugadas por segundo entre todos los bots, en el juego normal; no para pong (por defecto, al ritmo del servidor)',
  },
});

interface LoadFlags extends JudgedFlags {
  readonly bots?: number;
  readonly duration: number;
  readonly rate?: number;
}

function usualFigures({ clients, movesPerSecond: rate, latency }: Sample): Message {
  return latency ? texts.live({ clients, rate, p99: Math.ceil(latency.p99Ms) }) : texts.stalled({ clients });
}

async function prepare(game: Game<LoadFlags>): Promise<JudgedRun> {
  const { bots, duration, rate, only } = game.flags;
  const wishes = { bots, seconds: duration, rate: rate ?? null };
  const load = needed(game, await game.suite.load?.(wishes, game.policy.figures));
  const { selectorOf } = await import('../conformance/engine/selection.js');
  const selects = selectorOf(
    only,
    load.cases.map(({ id }) => id),
  );
  return {
    ownFlags: { bots, duration, rate },
    judge(setup, progress) {
      let [done, total, failed] = [0, load.cases.length, 0];
      const onProgress: Progress['update'] = (...counts) => {
        [done, total, , failed] = counts;
        progress.update(...counts);
      };
      const onSample = (sample: Sample): void =>
        progress.update(done, total, tell(load.describe?.(sample) ?? usualFigures(sample)), failed);
      return load.judge({ ...setup, selects, onProgress }, onSample);
    },
  };
}

export const load: CommandDeclaration = (program) => {
  const command = addTargetCommand(program, 'load', texts.description())
    .addOption(option('--bots <n>', texts.bots()).argParser(wholeNumber('--bots', 1, MOST_BOTS)))
    .addOption(
      option('--duration <seconds>', texts.duration({ seconds: DEFAULT_SECONDS }))
        .argParser(wholeNumber('--duration', 1, MOST_SECONDS))
        .default(DEFAULT_SECONDS),
    )
    .addOption(option('--rate <n>', texts.rate()).argParser(wholeNumber('--rate', 1, HIGHEST_RATE)))
    .addOption(onlyOption('capacity.*'));
  return { command, complete: () => addJudgedAction(command, 'load', prepare) };
};
