import type { Command } from 'commander';
import { defineTexts } from '../text/messages.js';
import { dispatch } from './dispatch.js';
import { tell } from './language.js';
import { option, policyOption, seedOption, wholeNumber } from './options.js';

const DEFAULT_DATA_FILE = 'ruleta-accounts.db';

const texts = defineTexts('serve', {
  description: { en: 'run the reference server', es: 'arranca el servidor de referencia' },
  host: {
    en: 'address to listen on: 0.0.0.0 or :: opens it to the network (default: 127.0.0.1)',
    es: 'dirección en la que escuchar: 0.0.0.0 o :: lo abren a la red (por defecto, 127.0.0.1)',
  },
  port: {
    en: "port to listen on, or 0 for any free one (default: the game's, 2050 for ruleta)",
    es: 'puerto en el que escuchar, o 0 para uno libre (por defecto, el del juego: 2050 en ruleta)',
  },
  data: {
    en: 'SQLite file for the accounts (default: {file})',
    es: 'archivo SQLite de las cuentas (por defecto, {file})',
  },
  proverbs: {
    en: 'text file with one proverb a line, in place of the built-in ones',
    es: 'archivo de texto con un refrán por línea, en lugar de los incluidos',
  },
  verbose: { en: 'show who connects, logs in and leaves', es: 'muestra quién se conecta, entra y se va' },
});

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description(tell(texts.description()))
    .addOption(option('--host <host>', texts.host()))
    .addOption(option('--port <n>', texts.port()).argParser(wholeNumber('--port', 0, 65_535)))
    .addOption(option('--data <file>', texts.data({ file: DEFAULT_DATA_FILE })).default(DEFAULT_DATA_FILE))
    .addOption(option('--proverbs <file>', texts.proverbs()))
    .addOption(policyOption())
    .addOption(seedOption())
    .addOption(option('--verbose', texts.verbose()));
  dispatch(command, 'serve');
}
