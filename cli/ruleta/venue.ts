import type { Figures } from '../../protocol/ruleta/figures.js';
import type { Venue } from '../subject.js';

export function ruletaVenue(figures: Figures, proverbs: readonly string[] | undefined): Venue {
  return {
    port: figures.port,
    async startThrowaway(seed) {
      const { startThrowawayServer } = await import('../../reference-server/ruleta/server.js');
      return startThrowawayServer({ figures, seed, proverbs });
    },
  };
}
