import type { Figures, ScoreBand } from '../../../protocol/ruleta/figures.js';
import { isVowel } from '../../../protocol/ruleta/letters.js';
import { soloScore } from '../../../protocol/ruleta/model/points.js';
import { HOLE } from '../../../protocol/ruleta/panel.js';
import { defineTexts } from '../../../text/messages.js';
import { plain, wording } from '../solver/alphabet.js';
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
    en: 'only {belief}: better to go down from {now} points to {next} than to risk them',
    es: 'solo un {belief}: mejor bajar de {now} puntos a {next} que arriesgarlos',
  },
  cashIn: {
    en: '{belief}, and another letter would turn {now} points into {next}',
    es: '{belief}, y otra letra dejaría los {now} puntos en {next}',
  },
});

const LIKELY = 0.5;
const SURE = 0.99;
const CERTAIN = 0.999;
/** The part of the doubt that is left after one more letter. */
const DOUBT_KEPT = 0.6;
/** A win is worth this part of the top score beyond its points: the statistics count wins too. */
const WORTH_OF_A_WIN = 0.5;

/** Letters are free inside a score band, so the choice to resolve falls at the end of each band. */
export function playSolo(view: SoloView, solver: Solver, { scoreBands }: Figures): Decision {
  if (!view.panel.includes(HOLE)) return resolveComplete(view);
  const { guesses, letters } = solver.analyse(view);
  const [guess] = guesses;
  const open = letters.filter(({ letter }) => mayAsk(letter, view));
  const [best] = open;
  if (!best) return resolveForWantOfLetters(view, guess);
  if (!guess) return explore(best);
  const now = soloScore(view.attempts, { scoreBands });
  const next = soloScore(view.attempts + 1, { scoreBands });
  const stakes = { belief: belief(guess), now, next };
  if (next < now) {
    const isTime = paysToResolve(guess.confidence, view.attempts, scoreBands);
    return isTime ? resolve(guess.phrase, texts.cashIn(stakes)) : ask(best.letter, texts.wait(stakes));
  }
  if (guess.confidence < LIKELY) return explore(best);
  if (guess.source === 'remembered' && guess.confidence >= CERTAIN)
    return resolve(guess.phrase, belief(guess));
  if (guess.confidence >= SURE) {
    const vowel = vowelInDispute(guess, guesses);
    if (vowel && mayAsk(vowel, view)) return ask(vowel, texts.accents());
    if (now === 0) return resolve(guess.phrase, belief(guess));
  }
  return ask(best.letter, texts.confirm(stakes));
}

function explore({ letter, hitChance }: LetterOutlook): Decision {
  return ask(letter, texts.explore({ percent: percent(hitChance) }));
}

/** If a guess can be sent with accents or without, a vowel that would show which is right. */
function vowelInDispute(guess: Guess, guesses: readonly Guess[]): string | undefined {
  const words = wording(guess.phrase);
  const twin = guesses
    .find((other) => other !== guess && wording(other.phrase) === words)
    ?.phrase.toLowerCase();
  const cell = twin && [...guess.phrase.toLowerCase()].find((letter, at) => letter !== twin[at]);
  return cell && isVowel(cell) ? plain(cell) : undefined;
}

/** Compares resolving now with resolving at the end of each later band, or once the panel is complete. */
function paysToResolve(confidence: number, attempts: number, bands: readonly ScoreBand[]): boolean {
  const win = WORTH_OF_A_WIN * soloScore(0, { scoreBands: bands });
  const later = bands
    .filter(({ upTo }) => upTo > attempts)
    .map(({ upTo, points }) => (1 - (1 - confidence) * DOUBT_KEPT ** (upTo - attempts)) * (points + win));
  return confidence * (soloScore(attempts, { scoreBands: bands }) + win) >= Math.max(win, ...later);
}
