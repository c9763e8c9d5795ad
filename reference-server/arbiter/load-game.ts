import { z } from 'zod';
import type { Game } from '../../protocol/arbiter/rules.js';
import { seededRandom } from '../../protocol/random.js';
import { defaultExportOf } from '../../settings/module-file.js';
import { placeOf } from '../../settings/own-code.js';
import { allOf, defineTexts, UserError } from '../../text/messages.js';
import { connect4, morpion } from './games/in-a-row.js';
import { memory } from './games/memory.js';
import { rps } from './games/rps.js';
import { Match } from './match.js';
import { COMMON_OPTIONS, fits, readOptions } from './options.js';
import { MOST_SEATS } from './seats.js';

export const BUILT_IN_GAMES: readonly Game[] = [rps, connect4, memory, morpion];

/** With the arbiter's own, so many fit in a `TABLE` line. */
const MOST_OPTIONS = 4;

const texts = defineTexts('arbiter.server.loadGame', {
  misshapen: { en: '{path} is not a game: {cause}', es: '{path} no es un juego: {cause}' },
  game: { en: 'its default export must be an object.', es: 'su exportación por defecto debe ser un objeto.' },
  name: {
    en: '"name" must be 1 to 16 letters, digits, _ or -.',
    es: '"name" debe tener de 1 a 16 letras, dígitos, _ o -.',
  },
  seats: {
    en: `"seats" must be { min, max }, from 1 to ${MOST_SEATS}.`,
    es: `"seats" debe ser { min, max }, de 1 a ${MOST_SEATS}.`,
  },
  options: {
    en: `"options" takes up to ${MOST_OPTIONS} keys of up to 12 letters, other than ${COMMON_OPTIONS.join(', ')}. Each is { default, min, max }, whole numbers of up to six digits with the default in range.`,
    es: `"options" admite hasta ${MOST_OPTIONS} claves de hasta 12 letras, distintas de ${COMMON_OPTIONS.join(', ')}. Cada una es { default, min, max }, enteros de hasta seis cifras y con el valor por defecto dentro del rango.`,
  },
  rules: { en: '"rules" must be a function.', es: '"rules" debe ser una función.' },
  lacks: { en: 'its rules lack {names}.', es: 'a sus reglas les falta {names}.' },
  fails: { en: 'its first position fails with {reason}', es: 'su primera posición falla con {reason}' },
});

const figure = z.int().min(-999_999).max(999_999);
const seatCount = z.int().min(1).max(MOST_SEATS);
const range = z
  .object({ default: figure, min: figure, max: figure, step: figure.min(1).exactOptional() })
  .refine((own) => fits(own.default, own));
const optionKey = z
  .string()
  .regex(/^[a-z]{1,12}$/i)
  .refine((key) => !COMMON_OPTIONS.includes(key));

const SHAPE = z.object({
  name: z.string().regex(/^[\w-]{1,16}$/),
  seats: z.object({ min: seatCount, max: seatCount }).refine(({ min, max }) => min <= max),
  options: z
    .record(optionKey, range)
    .refine((all) => Object.keys(all).length <= MOST_OPTIONS)
    .optional(),
  rules: z.function(),
});

/** Its author should hear of a mistake now, not when two players have sat down. */
function rehearse(game: Game, path: string): void {
  const needed = ['start', 'toMove', 'legal', 'play', 'view', 'scores'] as const;
  try {
    const rules = game.rules(readOptions(game, []));
    const names = needed.filter((name) => typeof rules?.[name] !== 'function');
    if (names.length > 0)
      throw new UserError(texts.misshapen({ path, cause: texts.lacks({ names: allOf(names) }) }));
    const match = new Match(rules, game.seats.min, seededRandom(0));
    match.shownTo(0);
    for (const seat of match.invited) match.choices(seat);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      texts.misshapen({ path: placeOf(error) ?? path, cause: texts.fails({ reason: String(error) }) }),
    );
  }
}

/** A built-in game, or the default export of a user's module, which runs with all of the user's rights. */
export async function loadGame(nameOrPath: string): Promise<Game> {
  const builtIn = BUILT_IN_GAMES.find(({ name }) => name === nameOrPath);
  if (builtIn) return builtIn;
  const game = await defaultExportOf(nameOrPath);
  const [issue] = SHAPE.safeParse(game).error?.issues ?? [];
  if (issue) {
    const part = SHAPE.keyof().safeParse(issue.path[0]).data ?? 'game';
    throw new UserError(texts.misshapen({ path: nameOrPath, cause: texts[part]() }));
  }
  rehearse(game as Game, nameOrPath);
  return game as Game;
}
