import type { Command } from 'commander';
import { strategiesOf } from '../bots/arbiter/strategies/strategies.js';
import { DEFAULT_STRATEGY, STRATEGY_NAMES } from '../bots/ruleta/strategies/strategies.js';
import { defineTexts } from '../text/messages.js';
import { dispatch } from './dispatch.js';
import { ARBITER_GAMES } from './games.js';
import { tell } from './language.js';
import { oneOf, option, policyOption, seedOption, timeoutOption, wholeNumber } from './options.js';

const MOST_GAMES = 10_000;
const MOST_BOTS = 1000;
const LONGEST_PAUSE_MS = 60_000;

const texts = defineTexts('bots', {
  description: {
    en: 'have bots play, to watch them or to fill a table',
    es: 'pone bots a jugar, para verlos o para completar una mesa',
  },
  target: {
    en: 'HOST, HOST:PORT or [IPv6]:PORT (default: our own throw-away server)',
    es: 'HOST, HOST:PUERTO o [IPv6]:PUERTO (por defecto, nuestro servidor de prueba)',
  },
  mode: {
    en: 'the individual game or the group game (default: solo)',
    es: 'partida individual o en grupo (por defecto, solo)',
  },
  games: {
    en: 'games in all (default: enough for every bot and strategy to play)',
    es: 'partidas en total (por defecto, las justas para que jueguen todos los bots y estrategias)',
  },
  bots: {
    en: 'bots at once; fewer than a table leaves the other seats to people (default: enough for one game)',
    es: 'bots a la vez; si no llenan una mesa, los demás asientos son para personas (por defecto, los de una partida)',
  },
  strategy: {
    en: 'several, with commas, take turns at the seats. The first of each game is its default. {names}',
    es: 'si son varias, separadas por comas, rotan por los asientos. Por defecto, la primera de cada juego. {names}',
  },
  proverbs: {
    en: 'more proverbs for the book, one a line',
    es: 'más refranes para el refranero, uno por línea',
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
  dialect: {
    en: 'file that describes the server’s own commands',
    es: 'archivo que describe los comandos propios del servidor',
  },
  json: {
    en: 'write every game and the table as JSON (- for standard output)',
    es: 'escribe las partidas y la tabla en JSON (- para la salida estándar)',
  },
});

function strategies(list: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...list.split(',').map((name) => name.trim())];
}

export function addBotsCommand(program: Command): void {
  const byGame = [
    ['ruleta', ...new Set([DEFAULT_STRATEGY, ...STRATEGY_NAMES])],
    ...ARBITER_GAMES.map((game) => [game, ...Object.keys(strategiesOf(game))]),
  ];
  const strategyHelp = texts.strategy({
    names: byGame.map(([game, ...names]) => `${game}: ${names.join(', ')}`).join('; '),
  });
  const command = program
    .command('bots')
    .description(tell(texts.description()))
    .argument('[target]', tell(texts.target()))
    .addOption(option('--mode <solo|group>', texts.mode()).argParser(oneOf('--mode', ['solo', 'group'])))
    .addOption(option('--games <n>', texts.games()).argParser(wholeNumber('--games', 1, MOST_GAMES)))
    .addOption(option('--bots <n>', texts.bots()).argParser(wholeNumber('--bots', 1, MOST_BOTS)))
    .addOption(option('--strategy <name>', strategyHelp).argParser(strategies))
    .addOption(option('--proverbs <file>', texts.proverbs()))
    .addOption(option('--watch', texts.watch()))
    .addOption(option('--pause <ms>', texts.pause()).argParser(wholeNumber('--pause', 0, LONGEST_PAUSE_MS)))
    .addOption(option('--launch <cmd>', texts.launch()))
    .addOption(option('--dialect <file>', texts.dialect()))
    .addOption(policyOption())
    .addOption(timeoutOption())
    .addOption(seedOption())
    .addOption(option('--json <file>', texts.json()));
  dispatch(command, 'bots');
}
