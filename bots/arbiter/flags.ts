// The flags that only the arbiter's games take. The help shows them, so this file loads nothing of a game.

import { DEFAULT_CHAT_PORT } from '../../protocol/arbiter/figures.js';
import { type OwnFlags, repeated, wholeNumber } from '../../settings/flags.js';
import { defineTexts, UserError } from '../../text/messages.js';
import { LOWEST_CHAT_PORT, NAME, OPTION } from './limits.js';

const MAX_PORT = 65_535;
const MAX_TABLE = 10 ** 15 - 1;

const texts = defineTexts('arbiter.options', {
  heading: { en: 'Options of the arbiter’s games:', es: 'Opciones de los juegos del árbitro:' },
  option: {
    en: 'an option of the game, such as players=3, size=6, rounds=10 or clock=0; may be repeated',
    es: 'una opción del juego, como players=3, size=6, rounds=10 o clock=0; se puede repetir',
  },
  name: {
    en: 'your name at the table (default: your user name)',
    es: 'tu nombre en la mesa (por defecto, tu nombre de usuario)',
  },
  chatPort: {
    en: 'UDP port of the chat, or 0 for any free one (default: {port})',
    es: 'puerto UDP del chat, o 0 para uno libre (por defecto, {port})',
  },
  table: { en: 'join the table with this number', es: 'entra en la mesa que tiene ese número' },
  rival: {
    en: 'strategy of the bots when no address is given; random is the easiest (default: the strongest)',
    es: 'estrategia de los bots cuando no se da dirección; random es la más fácil (por defecto, la más fuerte)',
  },
  badOption: {
    en: '--option takes key=number, such as players=3, not "{word}".',
    es: '--option admite clave=número, como players=3, no "{word}".',
  },
  badName: {
    en: '--name takes 1 to 16 letters, digits, _ or -, not "{name}".',
    es: '--name admite de 1 a 16 letras, dígitos, _ o -, no "{name}".',
  },
  tableAlone: {
    en: '--table joins one match on a running server: give its address, and leave out --option and --games.',
    es: '--table entra en una partida de un servidor en marcha: indica su dirección, y quita --option y --games.',
  },
});

export interface TableFlags {
  readonly option?: readonly string[];
  readonly table?: number;
  readonly games?: number;
}

export function checkTableFlags(address: string | undefined, { option, table, games = 1 }: TableFlags): void {
  if (table !== undefined && (address === undefined || option || games > 1))
    throw new UserError(texts.tableAlone());
  const word = option?.find((each) => !OPTION.test(each));
  if (word !== undefined) throw new UserError(texts.badOption({ word }));
}

function playerName(typed: string): string {
  const name = typed.normalize('NFC');
  if (NAME.test(name)) return name;
  throw new UserError(texts.badName({ name }));
}

function chatPort(value: string): number {
  return value === '0' ? 0 : wholeNumber('--chat-port', LOWEST_CHAT_PORT, MAX_PORT)(value);
}

export const OWN_FLAGS: OwnFlags = {
  heading: texts.heading(),
  flags: [
    { usage: '--name <name>', help: texts.name(), commands: ['play'], parse: playerName },
    { usage: '--option <key=n>', help: texts.option(), commands: ['serve', 'play', 'bots'], parse: repeated },
    {
      usage: '--table <n>',
      help: texts.table(),
      commands: ['play', 'bots'],
      parse: wholeNumber('--table', 0, MAX_TABLE),
    },
    {
      usage: '--chat-port <n>',
      help: texts.chatPort({ port: DEFAULT_CHAT_PORT }),
      commands: ['play'],
      parse: chatPort,
    },
    { usage: '--rival <strategy>', help: texts.rival(), commands: ['play'] },
  ],
};
