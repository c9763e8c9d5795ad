import { type Command, Option } from 'commander';
import { oneOf, repeated, wholeNumber } from '../settings/flags.js';
import { isModulePath } from '../settings/module-file.js';
import { defineTexts, LANGUAGES, type Message } from '../text/messages.js';
import { DEFAULT_GAME, gameNames } from './games.js';
import { tell } from './language.js';

const MAX_SEED = 2 ** 32 - 1;
/** An hour: long enough to step through a server in a debugger. */
const MAX_TIMEOUT_MS = 3_600_000;

const texts = defineTexts('options', {
  target: {
    en: 'HOST, HOST:PORT or [IPv6]:PORT (default: our own throw-away server)',
    es: 'HOST, HOST:PUERTO o [IPv6]:PUERTO (por defecto, nuestro servidor de prueba)',
  },
  only: {
    en: 'run only the cases or clauses that match, such as "{example}"; may be repeated',
    es: 'ejecuta solo los casos o cláusulas que coincidan, como "{example}"; se puede repetir',
  },
  lang: {
    en: "language of the output, en or es (default: the system's)",
    es: 'idioma de la salida, es o en (por defecto, el del sistema)',
  },
  seed: {
    en: 'seed of every random choice, to repeat a run',
    es: 'semilla de las decisiones al azar, para repetir una ejecución',
  },
  timeout: {
    en: 'milliseconds to wait for each reply',
    es: 'milisegundos de espera para cada respuesta',
  },
  policy: {
    en: 'policy file, or "strict" to turn warnings into failures',
    es: 'archivo de política, o "strict" para convertir los avisos en fallos',
  },
  cases: {
    en: 'module with your own cases and clauses, to add to the game',
    es: 'módulo con tus propios casos y cláusulas, que se añaden al juego',
  },
  game: { en: 'the game: {games} (default: {game})', es: 'el juego: {games} (por defecto, {game})' },
  gameOrModule: {
    en: 'the game: {games}, or the path of your own module (default: {game})',
    es: 'el juego: {games}, o la ruta de tu propio módulo (por defecto, {game})',
  },
});

/** An option described in the chosen language. The help shows no default: put it in the description. */
export function option(flags: string, description: Message): Option {
  return new Option(flags, tell(description));
}

/** The program has it already, so every command takes it. Read it with `chosenLanguage()`. */
export function langOption(): Option {
  return option('--lang <es|en>', texts.lang()).argParser(oneOf('--lang', LANGUAGES));
}

export function randomSeed(): number {
  return Math.floor(Math.random() * MAX_SEED);
}

export function seedOption(): Option {
  return option('--seed <n>', texts.seed()).argParser(wholeNumber('--seed', 0, MAX_SEED));
}

export function timeoutOption(): Option {
  return option('--timeout <ms>', texts.timeout()).argParser(wholeNumber('--timeout', 1, MAX_TIMEOUT_MS));
}

export function policyOption(): Option {
  return option('--policy <file>', texts.policy());
}

export function casesOption(): Option {
  return option('--cases <file>', texts.cases());
}

export function gameOption(games: readonly string[] = gameNames(), takesModule = false): Option {
  const words = (takesModule ? texts.gameOrModule : texts.game)({
    games: games.join(', '),
    game: DEFAULT_GAME,
  });
  return option('--game <name>', words)
    .argParser((name) =>
      takesModule && isModulePath(name)
        ? name
        : oneOf('--game', takesModule ? [...games, `./${name}.mjs`] : games)(name),
    )
    .default(DEFAULT_GAME);
}

export function onlyOption(example: string): Option {
  return option('--only <glob>', texts.only({ example })).argParser(repeated);
}

/** Declares a command that runs against a server. */
export function addTargetCommand(program: Command, name: string, description: Message): Command {
  return program.command(name).description(tell(description)).argument('[target]', tell(texts.target()));
}

/** The words that start a command, as this user starts the bench. */
export function programWords(command: string, running = command): string[] {
  return process.env.npm_lifecycle_event === running
    ? ['npm', 'run', command, '--']
    : ['ruleta-bench', command];
}
