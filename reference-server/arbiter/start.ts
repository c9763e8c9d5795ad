import type { ReferenceServer } from '../../protocol/reference-server.js';
import { formatTarget } from '../../protocol/target.js';
import { defineTexts } from '../../text/messages.js';
import { howToJoin } from '../announcement.js';
import { loadGame } from './load-game.js';
import { writeOptions } from './options.js';
import { startArbiter } from './server.js';

const texts = defineTexts('arbiter.serve', {
  listening: {
    en: 'Arbitrating {game} on {target}, with {options}.',
    es: 'Arbitrando {game} en {target}, con {options}.',
  },
  fault: { en: 'A match was aborted by this error:', es: 'Se ha cancelado una partida por este error:' },
});

export const server: ReferenceServer<object, { option?: readonly string[] }> = {
  async serve({ game: name, flags, seed, warn }, { address, joinFlags, log }) {
    const game = await loadGame(name);
    // The stack is for the author of a game.
    const onFault = (error: unknown): void =>
      warn(
        texts.fault(),
        ...(error instanceof Error ? (error.stack ?? error.message) : String(error)).split('\n'),
      );
    const running = await startArbiter({ ...address, game, options: flags.option, seed, log, onFault });
    const listening = texts.listening({
      game: game.name,
      target: formatTarget(running),
      options: writeOptions(running.defaults),
    });
    return { ...running, announcement: [listening, ...howToJoin(running, joinFlags)] };
  },

  async startThrowaway({ game, flags, seed }) {
    return startArbiter({ game: await loadGame(game), options: flags.option, port: 0, seed });
  },
};
