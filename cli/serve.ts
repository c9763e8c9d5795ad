import type { Command } from 'commander';
import { defineTexts, type Message } from '../protocol/text.js';
import { tell } from './language.js';
import { gameOption, option, policyOption, seedOption, wholeNumber } from './options.js';

const DEFAULT_DATA_FILE = 'ruleta-accounts.db';

const texts = defineTexts('serve', {
  description: { en: 'run the reference server', es: 'arranca el servidor de referencia' },
  host: {
    en: 'address to listen on: 0.0.0.0 or :: opens it to the network (default: 127.0.0.1)',
    es: 'dirección en la que escuchar: 0.0.0.0 o :: lo abren a la red (por defecto, 127.0.0.1)',
  },
  port: {
    en: "port to listen on, or 0 for any free one (default: 2050, or the policy's)",
    es: 'puerto en el que escuchar, o 0 para uno libre (por defecto, 2050 o el de la política)',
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
  fault: {
    en: 'A request failed, and its client was told so: {reason}',
    es: 'Una petición ha fallado, y se ha avisado a su cliente: {reason}',
  },
  stopped: { en: 'Stopped.', es: 'Servidor detenido.' },
});

interface ServeFlags {
  readonly host?: string;
  readonly port?: number;
  readonly data: string;
  readonly proverbs?: string;
  readonly policy?: string;
  readonly seed?: number;
  readonly verbose?: boolean;
}

function print(message: Message): void {
  process.stdout.write(`${tell(message)}\n`);
}

function printFault(error: unknown): void {
  process.stderr.write(`${tell(texts.fault({ reason: String(error) }))}\n`);
}

/** The handlers stay on: under `npm run`, one Ctrl-C arrives twice. */
function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}

async function serve(flags: ServeFlags): Promise<void> {
  const { loadRuletaPolicy } = await import('./ruleta-policy.js');
  const { parseTarget } = await import('../protocol/target.js');
  const { readProverbs } = await import('../protocol/ruleta/proverb-file.js');
  const { LOOPBACK, startServer } = await import('../reference-server/ruleta/server.js');
  const { announcement } = await import('../reference-server/announcement.js');
  const { keepMemoryFlat } = await import('../reference-server/memory.js');

  const { figures } = await loadRuletaPolicy(flags.policy);
  const address = parseTarget(flags.host ?? LOOPBACK, figures.port);
  const server = await startServer({
    figures,
    host: address.host,
    port: flags.port ?? address.port,
    dataFile: flags.data,
    proverbs:
      flags.proverbs === undefined ? undefined : await readProverbs(flags.proverbs, figures.messageLimit),
    seed: flags.seed,
    log: flags.verbose ? print : undefined,
    onFault: printFault,
  });
  keepMemoryFlat();
  const stopped = stopSignal();
  announcement(server, { dataFile: flags.data, ceiling: figures.ceiling, proverbs: server.proverbs }).forEach(
    print,
  );
  await stopped;
  await server.close();
  print(texts.stopped());
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description(tell(texts.description()))
    .addOption(option('--host <host>', texts.host()))
    .addOption(option('--port <n>', texts.port()).argParser(wholeNumber('--port', 0, 65_535)))
    .addOption(option('--data <file>', texts.data({ file: DEFAULT_DATA_FILE })).default(DEFAULT_DATA_FILE))
    .addOption(option('--proverbs <file>', texts.proverbs()))
    .addOption(policyOption())
    .addOption(seedOption())
    .addOption(gameOption())
    .addOption(option('--verbose', texts.verbose()))
    .action(serve);
}
