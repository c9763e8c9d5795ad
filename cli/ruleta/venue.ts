import type { Figures } from '../../protocol/ruleta/figures.js';
import type { Venue } from '../subject.js';

/** A reply's prefix, or the statement's words. An echo of the questions has neither. */
const RULETA_WORDS =
  /[-–+] ?(?:[o0]k|err(?:or)?)\b|usuario|registr[aeo]\b|partida|ruleta|refr[aá]n|conectad|bienvenid|comando/i;

export function ruletaVenue(figures: Figures, proverbs: readonly string[] | undefined): Venue {
  return {
    port: figures.port,
    signature: {
      // As a line, and as Java's writeUTF frames it.
      questions: ['PASSWORD x\n', '\0\x0aPASSWORD x'],
      matches: (heard) => RULETA_WORDS.test(heard.toString()),
    },
    async startThrowaway(seed) {
      const { startThrowawayServer } = await import('../../reference-server/ruleta/server.js');
      return startThrowawayServer({ figures, seed, proverbs });
    },
  };
}
