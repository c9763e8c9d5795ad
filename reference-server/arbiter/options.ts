import type { Game, OptionRange } from '../../protocol/arbiter/rules.js';
import { allOf, defineTexts, type Message, UserError } from '../../text/messages.js';

const HOUR_S = 3600;

const texts = defineTexts('arbiter.server.options', {
  unknown: {
    en: 'That is not an option of {game}. It has {keys}, each written key=number.',
    es: 'Esa no es una opción de {game}. Tiene {keys}, y cada una se escribe clave=número.',
  },
  repeated: { en: '{key} is given twice.', es: '{key} aparece dos veces.' },
  range: {
    en: '{key} takes a whole number from {min} to {max}.',
    es: '{key} admite un número entero de {min} a {max}.',
  },
  steps: {
    en: '{key} takes a whole number from {min} to {max}, in steps of {step}.',
    es: '{key} admite un número entero de {min} a {max}, de {step} en {step}.',
  },
});

export type Options = Readonly<Record<string, number> & Record<'players' | 'clock' | 'vote', number>>;

export const COMMON_OPTIONS = ['players', 'clock', 'vote'];

function rangesOf({ seats, options }: Game): ReadonlyMap<string, OptionRange> {
  return new Map(
    Object.entries({
      players: { ...seats, default: seats.min },
      clock: { default: 120, min: 0, max: HOUR_S },
      vote: { default: 20, min: 1, max: HOUR_S },
      ...options,
    }),
  );
}

export function fits(value: number, { min, max, step = 1 }: OptionRange): boolean {
  return value >= min && value <= max && (value - min) % step === 0;
}

function objectionTo(key: string, { min, max, step = 1 }: OptionRange): Message {
  return (step > 1 ? texts.steps : texts.range)({ key, min, max, step });
}

/** Lays words of the form `key=number` over the defaults. It throws a `UserError`. */
export function readOptions(game: Game, words: readonly string[], defaults?: Options): Options {
  const ranges = rangesOf(game);
  const given = new Map<string, number>();
  for (const word of words) {
    const [, key = '', value = ''] = /^([^=]*)=(.*)$/s.exec(word) ?? [];
    const range = ranges.get(key);
    if (!range) throw new UserError(texts.unknown({ game: game.name, keys: allOf(ranges.keys()) }));
    if (given.has(key)) throw new UserError(texts.repeated({ key }));
    if (!/^-?\d+$/.test(value) || !fits(Number(value), range)) throw new UserError(objectionTo(key, range));
    given.set(key, Number(value));
  }
  const chosen = [...ranges].map(([key, range]) => [key, given.get(key) ?? defaults?.[key] ?? range.default]);
  return Object.fromEntries(chosen);
}

export function writeOptions(options: Options): string {
  return Object.entries(options)
    .map((entry) => entry.join('='))
    .join(' ');
}
