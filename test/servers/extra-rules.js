// Servers that have the two rules of examples/extra-cases.mjs, in any style.
import { DEFAULTS, starter } from './base/options.js';

const voice = {
  hint: ({ words }) => `+Ok. La frase tiene ${words} palabras`,
  passed: '+Ok. Turno cedido',
  passes: ({ seat }) => `+Ok. ${seat.name} pasa`,
};

/** `slips` are the faults: `miscounts`, `hintsAnyone`, `keepsTurn`, `tellsNobody`. */
export function withExtraRules(style = {}, slips = {}) {
  class Session extends (style.Session ?? DEFAULTS.Session) {
    unknown(text) {
      const { game } = this;
      const word = text.trim().toUpperCase();
      if (word === 'PISTA' && (game?.player || slips.hintsAnyone)) {
        const words = game?.panel.phrase.split(' ').length ?? 0;
        return this.say('hint', { words: slips.miscounts ? 10 * words : words });
      }
      if (word !== 'PASAR' || game?.turn?.player !== this) return super.unknown(text);
      this.say('passed');
      if (!slips.tellsNobody) game.tell(game.others(game.turn), 'passes', { seat: game.turn });
      if (!slips.keepsTurn) game.passTurn();
    }
  }
  return starter(style, { Session, voice });
}
