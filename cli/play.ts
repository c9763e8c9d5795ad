import type { PlayFlags } from '../bots/commands.js';
import { defineTexts } from '../text/messages.js';
import { EXIT } from './exit.js';
import { addGameAction, type Game, needed, serverSetup } from './game-option.js';
import { tell } from './language.js';
import { policyOption, timeoutOption } from './options.js';
import type { CommandDeclaration } from './program.js';
import { runUntilStopped } from './serve.js';

const texts = defineTexts('play', {
  description: {
    en: 'play on a server, from the console (pong: from a browser)',
    es: 'juega en un servidor, desde la consola (pong: desde un navegador)',
  },
  target: {
    en: 'HOST, HOST:PORT or [IPv6]:PORT (default: a throw-away server; pong: a menu)',
    es: 'HOST, HOST:PUERTO o [IPv6]:PUERTO (por defecto, un servidor desechable; pong: un menú)',
  },
});

async function run(game: Game<PlayFlags>): Promise<void> {
  const { suite, address, policy } = game;
  const player = needed(game, await suite.play?.());
  const [{ parseTarget }, { terminalOn }] = await Promise.all([
    import('../protocol/target.js'),
    import('./screen.js'),
  ]);
  const terminal = terminalOn(process.stdout);
  const ending = await player.play({
    ...game,
    target: address === undefined ? undefined : parseTarget(address, policy.figures.port),
    terminal,
    warn: (message) => void process.stderr.write(`${terminal.fold(tell(message))}\n`),
    async startThrowaway(flags = game.flags) {
      const server = needed(game, await suite.server?.());
      return server.startThrowaway(serverSetup({ ...game, flags }, undefined), 'play');
    },
    runUntilStopped,
  });
  process.exitCode = EXIT[ending];
}

export const play: CommandDeclaration = (program) => {
  const command = program
    .command('play')
    .description(tell(texts.description()))
    .argument('[target]', tell(texts.target()))
    .addOption(timeoutOption())
    .addOption(policyOption());
  return { command, complete: () => addGameAction(command, 'play', run) };
};
