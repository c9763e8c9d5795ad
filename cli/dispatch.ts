// Hands a command to the code of its game.
import type { Command, Option } from 'commander';
import { defineTexts, UserError } from '../text/messages.js';
import { ARBITER_OPTIONS } from './arbiter/options.js';
import { GAME_COMMANDS } from './game-commands.js';
import { type Family, familyOf, GAMES } from './games.js';
import { tell } from './language.js';
import { type CommandName, gameOption } from './options.js';
import { PONG_OPTIONS } from './pong/options.js';

const RULETA_ONLY = [
  'dialect',
  'writeDialect',
  'proverbs',
  'data',
  'terminator',
  'block',
  'encoding',
  'mode',
];
const TAKE_A_MODULE: readonly CommandName[] = ['serve', 'play', 'bots'];

const texts = defineTexts('dispatch', {
  ruleta: { en: 'Options of ruleta:', es: 'Opciones de ruleta:' },
  arbiter: { en: 'Options of the arbiter’s games:', es: 'Opciones de los juegos del árbitro:' },
  pong: { en: 'Options of pong:', es: 'Opciones de pong:' },
  otherGame: {
    en: '{flag} is not an option of {game}. See --help.',
    es: '{flag} no es una opción de {game}. Consulta --help.',
  },
});

/** Adds `--game` and each family's own options to a command, and gives it its action. */
export function dispatch(command: Command, name: CommandName): void {
  const own: Record<Family, readonly Option[]> = {
    ruleta: command.options.filter((option) => RULETA_ONLY.includes(option.attributeName())),
    arbiter: ARBITER_OPTIONS[name]?.() ?? [],
    pong: PONG_OPTIONS[name]?.() ?? [],
  };
  const games = GAMES.filter((game) => GAME_COMMANDS[familyOf(game)][name]);
  for (const option of [gameOption(games, TAKE_A_MODULE.includes(name)), ...own.arbiter, ...own.pong])
    command.addOption(option);
  for (const family of ['ruleta', 'arbiter', 'pong'] as const)
    for (const option of own[family]) option.helpGroup(tell(texts[family]()));

  command.action(async () => {
    const flags = command.opts<{ game: string }>();
    const family = familyOf(flags.game);
    const foreign = Object.values(own)
      .flat()
      .find(
        (option) =>
          !own[family].includes(option) && command.getOptionValueSource(option.attributeName()) === 'cli',
      );
    if (foreign) throw new UserError(texts.otherGame({ flag: foreign.long ?? '', game: flags.game }));
    await (await GAME_COMMANDS[family][name]?.())?.run(command.args[0], flags);
  });
}
