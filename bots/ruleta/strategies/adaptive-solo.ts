import type { Figures, ScoreBand } from '../../../protocol/ruleta/figures.js';
import { defineTexts } from '../../../protocol/text.js';
import { plain, wording } from '../solver/alphabet.js';
import { HOLE } from '../solver/board.js';
import type { Guess, LetterOutlook, Solver } from '../solver/solver.js';
import { ask, belief, percent, resolve, resolveComplete, resolveForWantOfLetters } from './decisions.js';
import { type Decision, mayAsk, type SoloView } from './strategy.js';

const texts = defineTexts('strategy.solo', {
  explore: {
    en: 'tells most about the words that still fit ({percent}% likely to be there)',
    es: 'es la que más distingue entre las palabras que encajan ({percent} % de que esté)',
  },
  confirm: {
    en: '{belief}, and checking it costs no points',
    es: '{belief}, y comprobarlo no cuesta puntos',
  },
  accents: {
    en: 'shows whether this server writes accents',
    es: 'muestra si este servidor escribe las tildes',
  },
  wait: {
    en: 'only {belief}: about {now} points now, and {later} with more letters',
    es: 'solo un {belief}: unos {now} puntos ahora, y {later} con más letras',
  },
  cashIn: {
    en: '{belief}: about {now} points now, and {later} with more letters',
    es: '{belief}: unos {now} puntos ahora, y {later} con más letras',
  },
});

const SURE = 0.99;
/** The part of the doubt that is left after one more letter. */
const DOUBT_KEPT = 0.8;
/** A win is worth this part of the top score beyond its points: the statistics count wins too. */
const WORTH_OF_A_WIN = 0.1;

/** Letters are free inside a score band, so the choice to resolve falls at the end of each band. */
export function playSolo(view: SoloView, solver: Solver, { scoreBands }: Figures): Decision {
  if (!view.panel.includes(HOLE)) return resolveComplete(view);
  const { guesses, letters } = solver.analyse(view);
  const [guess] = guesses;
  const open = letters.filter(({ letter }) => mayAsk(letter, view));
  const [best] = open;
  if (!best) return resolveForWantOfLetters(view, guess);
  if (!guess) return explore(best);
  if (pointsFor(view.attempts + 1, scoreBands) >= pointsFor(view.attempts, scoreBands)) {
    return useFreeLetter(view, guesses, best, scoreBands);
  }
  const { now, later, isTime } = weighResolving(guess.confidence, view.attempts, scoreBands);
  const figures = { belief: belief(guess), now: Math.round(now), later: Math.round(later) };
  return isTime ? resolve(guess.phrase, texts.cashIn(figures)) : ask(best.letter, texts.wait(figures));
}

function useFreeLetter(
  view: SoloView,
  [guess, second]: readonly Guess[],
  best: LetterOutlook,
  bands: readonly ScoreBand[],
): Decision {
  if (!guess || guess.confidence < 0.5) return explore(best);
  if (guess.confidence >= SURE) {
    if (guess.source === 'remembered' && guess.confidence > 0.999)
      return resolve(guess.phrase, belief(guess));
    const vowel = second && vowelInDispute(guess, second);
    if (vowel && mayAsk(vowel, view)) return ask(vowel, texts.accents());
    if (pointsFor(view.attempts, bands) === 0) return resolve(guess.phrase, belief(guess));
  }
  return ask(best.letter, texts.confirm({ belief: belief(guess) }));
}

function explore({ letter, hitChance }: LetterOutlook): Decision {
  return ask(letter, texts.explore({ percent: percent(hitChance) }));
}

/** Where two guesses differ in accents alone, the vowel that would settle it. */
function vowelInDispute(one: Guess, other: Guess): string | undefined {
  if (wording(one.phrase) !== wording(other.phrase)) return undefined;
  const otherCells = other.phrase.toLowerCase();
  const cell = [...one.phrase.toLowerCase()].find((letter, at) => letter !== otherCells[at]);
  return cell && /[aeiou]/.test(plain(cell)) ? plain(cell) : undefined;
}

function pointsFor(attempts: number, bands: readonly ScoreBand[]): number {
  return bands.find(({ upTo }) => attempts <= upTo)?.points ?? 0;
}

interface Prospect {
  /** The expected points of resolving now, and of resolving at the best later time. */
  readonly now: number;
  readonly later: number;
  readonly isTime: boolean;
}

function weighResolving(confidence: number, attempts: number, bands: readonly ScoreBand[]): Prospect {
  const win = WORTH_OF_A_WIN * pointsFor(0, bands);
  const worth = ({ chance, points }: { chance: number; points: number }): number => chance * (points + win);
  const now = { chance: confidence, points: pointsFor(attempts, bands) };
  const later = bands
    .filter(({ upTo }) => upTo > attempts)
    .map(({ upTo, points }) => ({ chance: 1 - (1 - confidence) * DOUBT_KEPT ** (upTo - attempts), points }))
    .reduce((best, next) => (worth(next) > worth(best) ? next : best), { chance: 1, points: 0 });
  return {
    now: now.chance * now.points,
    later: later.chance * later.points,
    isTime: worth(now) >= worth(later),
  };
}
