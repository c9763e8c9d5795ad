import { Option } from 'commander';
import { anyOf, defineTexts, LANGUAGES, type Message, UserError } from '../text/messages.js';
import { DEFAULT_GAME, GAMES, isModulePath } from './games.js';
import { tell } from './language.js';

export const MAX_SEED = 2 ** 32 - 1;
/** An hour: long enough to step through a server in a debugger. */
const MAX_TIMEOUT_MS = 3_600_000;

const texts = defineTexts('options', {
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
  game: { en: 'the game: {games} (default: {game})', es: 'el juego: {games} (por defecto, {game})' },
  gameOrModule: {
    en: 'the game: {games}, or the path of your own module (default: {game})',
    es: 'el juego: {games}, o la ruta de tu propio módulo (por defecto, {game})',
  },
  notWhole: {
    en: '{flag} takes a whole number from {min} to {max}, not "{value}".',
    es: '{flag} admite un número entero de {min} a {max}, no "{value}".',
  },
  notAChoice: {
    en: '{flag} does not take "{value}". It takes: {choices}.',
    es: '{flag} no admite "{value}". Admite: {choices}.',
  },
});

export function wholeNumber(flag: string, min: number, max: number): (value: string) => number {
  return (value) => {
    const number = /^\d+$/.test(value) ? Number(value) : Number.NaN;
    if (number >= min && number <= max) return number;
    throw new UserError(texts.notWhole({ flag, min, max, value }));
  };
}

export function oneOf<Choice extends string>(
  flag: string,
  choices: readonly Choice[],
): (value: string) => Choice {
  return (value) => {
    const choice = choices.find((candidate) => candidate === value);
    if (choice !== undefined) return choice;
    throw new UserError(texts.notAChoice({ flag, value, choices: anyOf(choices) }));
  };
}

/** An option described in the chosen language. The help shows no default: put it in the description. */
export function option(flags: string, description: Message): Option {
  return new Option(flags, tell(description));
}

/** The program has it already, so every command takes it. Read it with `chosenLanguage()`. */
export function langOption(): Option {
  return option('--lang <es|en>', texts.lang()).argParser(oneOf('--lang', LANGUAGES));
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

export function gameOption(games: readonly string[] = GAMES, takesModule = false): Option {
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

/** The commands that more than one game has. */
export type CommandName = 'conformance' | 'fuzz' | 'load' | 'bots' | 'play' | 'serve';

/** What a family of games adds to each command. No two families may use one flag. */
export type OwnOptions = Readonly<Partial<Record<CommandName, () => Option[]>>>;
