import type { Command } from 'commander';
import type { BotsFlags, BotsResult, BotsRun } from '../bots/commands.js';
import { renderJson } from '../reports/json.js';
import { shellWord } from '../reports/rerun.js';
import { textsUsedBy } from '../reports/texts-used.js';
import { oneOf, wholeNumber } from '../settings/flags.js';
import { defineTexts } from '../text/messages.js';
import { EXIT, exitWhenWritten, interruption } from './exit.js';
import { addGameAction, editionFlags, type Game, needed, notAnOptionOf } from './game-option.js';
import { FAMILIES } from './games.js';
import {
  addTargetCommand,
  option,
  policyOption,
  programWords,
  randomSeed,
  seedOption,
  timeoutOption,
} from './options.js';
import { prepareOutputs } from './output.js';
import type { CommandDeclaration } from './program.js';
import { VERSION } from './version.js';

const FORMAT = 1;
const MOST_GAMES = 10_000;
const MOST_BOTS = 1000;
const LONGEST_PAUSE_MS = 60_000;

const texts = defineTexts('bots', {
  description: {
    en: 'have bots play, to watch them or to fill a table',
    es: 'pone bots a jugar, para verlos o para completar una mesa',
  },
  games: {
    en: 'games in all (default: enough for every bot and strategy to play)',
    es: 'partidas en total (por defecto, las justas para que jueguen todos los bots y estrategias)',
  },
  bots: {
    en: 'bots at once; fewer than a table leaves the other seats to people (default: enough for one game)',
    es: 'bots a la vez; si no llenan una mesa, los demás asientos son para personas (por defecto, los de una partida)',
  },
  mode: {
    en: 'what to play; the first is the default. ruleta: solo, group; pong: guest, levels',
    es: 'a qué jugar; por defecto, lo primero. ruleta: solo, group; pong: guest, levels',
  },
  strategy: {
    en: 'several, with commas, take turns at the seats. The first of each game is its default. {names}',
    es: 'si son varias, separadas por comas, rotan por los asientos. Por defecto, la primera de cada juego. {names}',
  },
  watch: {
    en: 'show every move (default: with one game, or with people)',
    es: 'muestra cada jugada (por defecto, con una sola partida o con personas)',
  },
  pause: {
    en: 'milliseconds before each move (default: 600 when someone is following, else 0)',
    es: 'milisegundos antes de cada jugada (por defecto, 600 si alguien la sigue, y si no 0)',
  },
  launch: { en: 'start the server with this command', es: 'arranca el servidor con este comando' },
  json: {
    en: 'write every game and the table as JSON (- for standard output)',
    es: 'escribe las partidas y la tabla en JSON (- para la salida estándar)',
  },
});

function strategies(list: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...list.split(',').map((name) => name.trim())];
}

type Flags = BotsFlags & { readonly mode?: string; readonly seed?: number; readonly json?: string };

async function run(game: Game<Flags>): Promise<void> {
  const { flags } = game;
  const command = needed(game, await game.suite.bots?.());
  if (flags.mode !== undefined) {
    if (!command.modes) throw notAnOptionOf(game.game, '--mode');
    oneOf('--mode', command.modes)(flags.mode);
  }
  const plan = command.prepare(game);
  const [{ formatTarget }, { createProgress }, { terminalOn }, { monitorOf, openSubject }] =
    await Promise.all([
      import('../protocol/target.js'),
      import('./progress.js'),
      import('./screen.js'),
      import('./subject.js'),
    ]);
  const outputs = await prepareOutputs({ json: flags.json }, game.inputs);
  const terminal = terminalOn(outputs.human);
  const shared = {
    seed: flags.seed ?? randomSeed(),
    signal: interruption(),
    progress: createProgress(outputs.human, terminal.language),
  };
  let startedAt = new Date();

  async function playOnServer({ sharesServer, play }: BotsRun): Promise<BotsResult> {
    const subject = await openSubject({ ...shared, game, isShared: sharesServer, screen: outputs.human });
    startedAt = new Date();
    const result = await play({
      ...shared,
      terminal,
      target: subject.target,
      isThrowaway: subject.kind === 'reference',
      playCommand: (...words) =>
        [...programWords('play', 'bots'), ...[...words, ...editionFlags(game)].map(shellWord)].join(' '),
      monitor: (server) => monitorOf(subject, server),
    }).finally(() => subject.close());
    const server = { subject: subject.kind, target: formatTarget(subject.target), launch: subject.launch() };
    return { ...result, record: { ...server, ...result.record } };
  }

  const { ending, record, wasCutShort } = await ('play' in plan
    ? playOnServer(plan)
    : plan.playOffline(shared));
  const body = {
    format: FORMAT,
    version: VERSION,
    command: 'bots',
    game: game.game,
    seed: shared.seed,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    ...record,
  };
  await outputs.writeAs('json', renderJson({ ...body, texts: textsUsedBy(body) }));
  process.exitCode = EXIT[ending];
  if (wasCutShort) exitWhenWritten(outputs.human);
}

async function strategiesByGame(): Promise<string> {
  const lists = FAMILIES.flatMap(({ games, strategies }) =>
    strategies ? games.map(async (game) => `${game}: ${(await strategies(game)).join(', ')}`) : [],
  );
  return (await Promise.all(lists)).join('; ');
}

async function complete(command: Command): Promise<void> {
  const names = await strategiesByGame();
  command
    .addOption(option('--mode <mode>', texts.mode()))
    .addOption(option('--strategy <name>', texts.strategy({ names })).argParser(strategies))
    .addOption(option('--watch', texts.watch()))
    .addOption(option('--pause <ms>', texts.pause()).argParser(wholeNumber('--pause', 0, LONGEST_PAUSE_MS)))
    .addOption(option('--launch <cmd>', texts.launch()))
    .addOption(policyOption())
    .addOption(timeoutOption())
    .addOption(seedOption())
    .addOption(option('--json <file>', texts.json()));
  await addGameAction(command, 'bots', run);
}

export const bots: CommandDeclaration = (program) => {
  const command = addTargetCommand(program, 'bots', texts.description())
    .addOption(option('--games <n>', texts.games()).argParser(wholeNumber('--games', 1, MOST_GAMES)))
    .addOption(option('--bots <n>', texts.bots()).argParser(wholeNumber('--bots', 1, MOST_BOTS)));
  return { command, complete: () => complete(command) };
};
