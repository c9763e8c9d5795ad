import type { Figures } from '../../../protocol/ruleta/figures.js';
import { isVowel } from '../../../protocol/ruleta/letters.js';
import { canBuyVowel } from '../../../protocol/ruleta/model/points.js';
import { HOLE } from '../../../protocol/ruleta/panel.js';
import { defineTexts } from '../../../text/messages.js';
import { LETTERS } from '../solver/alphabet.js';
import type { Solver } from '../solver/solver.js';
import { ask, resolveComplete, resolveForWantOfLetters } from './decisions.js';
import { type Decision, type GroupView, mayAsk, type SoloView, type Strategy } from './strategy.js';

const texts = defineTexts('strategy.frequency', {
  next: { en: 'number {rank} by frequency in Spanish', es: 'la número {rank} por frecuencia en español' },
});

/** The baseline: letters in the plain order of Spanish, until the panel is complete. */
export function frequency(solver: Solver, figures: Figures): Strategy {
  const play = (view: SoloView | GroupView, buysVowels: boolean): Decision => {
    if (!view.panel.includes(HOLE)) return resolveComplete(view);
    const letter = LETTERS.find((next) => mayAsk(next, view) && (buysVowels || !isVowel(next)));
    if (!letter) return resolveForWantOfLetters(view, solver.guesses(view, 1)[0]);
    return ask(letter, texts.next({ rank: LETTERS.indexOf(letter) + 1 }));
  };
  return {
    solo: (view) => play(view, true),
    group: (view) => play(view, canBuyVowel(view.points, figures)),
  };
}
