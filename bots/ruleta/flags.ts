// The flags that only ruleta takes. The help shows them, so this file loads nothing of the game.
import { type OwnFlags, oneOf, wholeNumber } from '../../settings/flags.js';
import { anyOf, defineTexts } from '../../text/messages.js';
import { ENCODINGS, TERMINATORS } from './console/wire-format.js';

const DEFAULT_DATA_FILE = 'ruleta-accounts.db';

const texts = defineTexts('ruleta.flags', {
  heading: { en: 'Options of ruleta:', es: 'Opciones de ruleta:' },
  dialect: {
    en: 'file that describes the server’s own commands',
    es: 'archivo que describe los comandos propios del servidor',
  },
  knownProverbs: {
    en: 'the server’s proverbs, one a line, if they are known',
    es: 'los refranes del servidor, uno por línea, si se conocen',
  },
  bookProverbs: {
    en: 'more proverbs for the book, one a line',
    es: 'más refranes para el refranero, uno por línea',
  },
  servedProverbs: {
    en: 'text file with one proverb a line, in place of the built-in ones',
    es: 'archivo de texto con un refrán por línea, en lugar de los incluidos',
  },
  writeDialect: {
    en: 'write the dialect that was found, as a starting point for --dialect',
    es: 'escribe el dialecto encontrado, como punto de partida para --dialect',
  },
  data: {
    en: 'SQLite file for the accounts (default: {file})',
    es: 'archivo SQLite de las cuentas (por defecto, {file})',
  },
  terminator: {
    en: 'what ends each message sent: {choices} (default: lf)',
    es: 'con qué termina cada mensaje enviado: {choices} (por defecto, lf)',
  },
  block: {
    en: 'pad each message with NULs to this many bytes',
    es: 'rellena cada mensaje con NUL hasta ese número de bytes',
  },
  encoding: {
    en: 'encoding of the messages sent: {choices} (default: utf-8)',
    es: 'codificación de los mensajes enviados: {choices} (por defecto, utf-8)',
  },
});

export const OWN_FLAGS: OwnFlags = {
  heading: texts.heading(),
  flags: [
    {
      usage: '--dialect <file>',
      help: texts.dialect(),
      alsoFor: ['login'],
      commands: ['conformance', 'fuzz', 'load', 'bots', 'trace'],
      isInput: true,
    },
    {
      usage: '--data <file>',
      help: texts.data({ file: DEFAULT_DATA_FILE }),
      commands: ['serve'],
      default: DEFAULT_DATA_FILE,
    },
    {
      usage: '--proverbs <file>',
      help: texts.knownProverbs(),
      commands: ['conformance', 'load'],
      isInput: true,
    },
    { usage: '--proverbs <file>', help: texts.bookProverbs(), commands: ['bots'], isInput: true },
    { usage: '--proverbs <file>', help: texts.servedProverbs(), commands: ['serve'], isInput: true },
    {
      usage: '--write-dialect <file>',
      help: texts.writeDialect(),
      alsoFor: ['login'],
      commands: ['conformance', 'fuzz', 'load', 'report'],
    },
    {
      usage: '--terminator <name>',
      help: texts.terminator({ choices: anyOf(TERMINATORS) }),
      commands: ['play'],
      parse: oneOf('--terminator', TERMINATORS),
      default: 'lf',
    },
    {
      usage: '--block <bytes>',
      help: texts.block(),
      commands: ['play'],
      parse: wholeNumber('--block', 8, 65_536),
    },
    {
      usage: '--encoding <name>',
      help: texts.encoding({ choices: anyOf(ENCODINGS) }),
      commands: ['play'],
      parse: oneOf('--encoding', ENCODINGS),
      default: 'utf-8',
    },
  ],
};
