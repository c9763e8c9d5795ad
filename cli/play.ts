import type { Command } from 'commander';
import { ENCODINGS, TERMINATORS } from '../bots/ruleta/console/wire-format.js';
import { anyOf, defineTexts } from '../text/messages.js';
import { dispatch } from './dispatch.js';
import { tell } from './language.js';
import { oneOf, option, policyOption, timeoutOption, wholeNumber } from './options.js';

const texts = defineTexts('play', {
  description: {
    en: 'play on a server, from the console (pong: from a browser)',
    es: 'juega en un servidor, desde la consola (pong: desde un navegador)',
  },
  target: {
    en: 'HOST, HOST:PORT or [IPv6]:PORT (default: a throw-away server; pong: a menu)',
    es: 'HOST, HOST:PUERTO o [IPv6]:PUERTO (por defecto, un servidor desechable; pong: un menú)',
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

export function addPlayCommand(program: Command): void {
  const terminator = option('--terminator <name>', texts.terminator({ choices: anyOf(TERMINATORS) }));
  const encoding = option('--encoding <name>', texts.encoding({ choices: anyOf(ENCODINGS) }));
  const command = program
    .command('play')
    .description(tell(texts.description()))
    .argument('[target]', tell(texts.target()))
    .addOption(terminator.argParser(oneOf('--terminator', TERMINATORS)).default('lf'))
    .addOption(option('--block <bytes>', texts.block()).argParser(wholeNumber('--block', 8, 65_536)))
    .addOption(encoding.argParser(oneOf('--encoding', ENCODINGS)).default('utf-8'))
    .addOption(timeoutOption())
    .addOption(policyOption());
  dispatch(command, 'play');
}
