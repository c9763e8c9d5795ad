import type { Venue } from '../subject.js';

/** `game` is a built-in game or a module's path, and `options` are the throw-away server's defaults. */
export function arbiterVenue(game: string, port: number, options?: readonly string[]): Venue {
  return {
    port,
    signature: { questions: ['PING\n'], matches: (heard) => /nejagar|^\+Ok\./im.test(heard.toString()) },
    async startThrowaway(seed) {
      const { loadGame } = await import('../../reference-server/arbiter/load-game.js');
      const { startArbiter } = await import('../../reference-server/arbiter/server.js');
      return startArbiter({ game: await loadGame(game), options, port: 0, seed });
    },
  };
}
