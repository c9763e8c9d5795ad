import type { StartedServer } from '../protocol/reference-server.js';
import { wholeNumber } from '../settings/flags.js';
import { defineTexts } from '../text/messages.js';
import { addGameAction, type Game, needed, serverSetup, typedGameFlags } from './game-option.js';
import { print, tell } from './language.js';
import { option, policyOption, seedOption } from './options.js';
import type { CommandDeclaration } from './program.js';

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
  stopped: { en: 'Stopped.', es: 'Servidor detenido.' },
  verbose: { en: 'show who connects, logs in and leaves', es: 'muestra quién se conecta, entra y se va' },
});

interface ServeFlags {
  readonly host?: string;
  readonly port?: number;
  readonly seed?: number;
  readonly verbose?: boolean;
}

/** Says where the server is, and closes it on SIGINT or SIGTERM. */
export async function runUntilStopped(server: Pick<StartedServer, 'announcement' | 'close'>): Promise<void> {
  (await import('../reference-server/memory.js')).keepMemoryFlat();
  // The handlers stay on: under `npm run`, one Ctrl-C arrives twice.
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  server.announcement?.forEach(print);
  await stopped;
  await server.close();
  print(texts.stopped());
}

async function run(game: Game<ServeFlags>): Promise<void> {
  const { flags } = game;
  const { serve: start } = needed(game, await game.suite.server?.());
  const { parseTarget } = await import('../protocol/target.js');
  const { host, port } = parseTarget(flags.host ?? '127.0.0.1', game.policy.figures.port);
  const serving = {
    address: { host, port: flags.port ?? port },
    joinFlags: typedGameFlags(game),
    log: flags.verbose ? print : undefined,
  };
  await runUntilStopped(await needed(game, start)(serverSetup(game, flags.seed), serving));
}

export const serve: CommandDeclaration = (program) => {
  const command = program
    .command('serve')
    .description(tell(texts.description()))
    .addOption(option('--host <host>', texts.host()))
    .addOption(option('--port <n>', texts.port()).argParser(wholeNumber('--port', 0, 65_535)))
    .addOption(policyOption())
    .addOption(seedOption())
    .addOption(option('--verbose', texts.verbose()));
  return { command, complete: () => addGameAction(command, 'serve', run) };
};
