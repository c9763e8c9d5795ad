import type { Figures } from '../../../protocol/ruleta/figures.js';
import { isVowel } from '../../../protocol/ruleta/letters.js';
import { canBuyVowel, letterPoints } from '../../../protocol/ruleta/model/points.js';
import { HOLE } from '../../../protocol/ruleta/panel.js';
import { defineTexts } from '../../../text/messages.js';
import type { Guess, LetterOutlook, Solver } from '../solver/solver.js';
import { ask, belief, percent, resolve, resolveComplete, resolveForWantOfLetters } from './decisions.js';
import { type Decision, type GroupView, mayAsk } from './strategy.js';

const texts = defineTexts('strategy.group', {
  consonant: {
    en: 'should earn about {points} points, and is {percent}% likely to keep the turn',
    es: 'debería dar unos {points} puntos, con un {percent} % de conservar el turno',
  },
  vowel: {
    en: 'worth its {cost} points for what it tells, and {percent}% likely to keep the turn',
    es: 'vale sus {cost} puntos por lo que aclara, con un {percent} % de conservar el turno',
  },
  takeLead: {
    en: '{belief}, but first about {points} safe points, to lead the table',
    es: '{belief}, pero antes unos {points} puntos seguros, para ir en cabeza',
  },
  resolve: {
    en: '{belief}: a wrong try loses everything, but waiting risks more',
    es: '{belief}: un fallo lo pierde todo, pero esperar arriesga más',
  },
});

const SURE = 0.98;
/** What the turn and a bit of information are worth, in occurrences of a consonant. */
const WORTH_OF_THE_TURN = 8;
const WORTH_OF_A_BIT = 2;
/** The part of the doubt that a run of hits leaves. */
const DOUBT_KEPT = 0.3;
/** The chance of still winning after giving the turn away, with the whole panel hidden and with none. */
const COMEBACK = { early: 0.9, late: 0.5 };

/** A miss gives the turn away and a wrong try loses the game, so each letter is weighed against both. */
export function playGroup(view: GroupView, solver: Solver, figures: Figures): Decision {
  if (!view.panel.includes(HOLE)) return resolveComplete(view);
  const { guesses, letters } = solver.analyse(view);
  const [guess] = guesses;
  const open = letters
    .filter(({ letter }) => mayAsk(letter, view) && (canBuyVowel(view.points, figures) || !isVowel(letter)))
    .sort((one, other) => worth(other, figures) - worth(one, figures));
  const [best] = open;
  if (!best) return resolveForWantOfLetters(view, guess);
  if (guess && isTimeToResolve(guess, best, view)) return finish(guess, open, view, figures);
  const odds = {
    percent: percent(best.hitChance),
    cost: figures.vowelCost,
    points: Math.round(gain(best, figures)),
  };
  return ask(best.letter, isVowel(best.letter) ? texts.vowel(odds) : texts.consonant(odds));
}

function gain({ letter, expectedCount }: LetterOutlook, figures: Figures): number {
  return letterPoints(letter, expectedCount, figures);
}

/** What a miss tells goes to the rivals, so information counts only with a hit. */
function worth(outlook: LetterOutlook, figures: Figures): number {
  const ifHit =
    (WORTH_OF_THE_TURN + WORTH_OF_A_BIT * outlook.information) * Math.max(1, figures.consonantPoints);
  return gain(outlook, figures) + outlook.hitChance * ifHit;
}

function isTimeToResolve({ confidence }: Guess, { hitChance }: LetterOutlook, view: GroupView): boolean {
  if (confidence >= SURE) return true;
  const cells = view.panel.match(/[_\p{L}]/gu) ?? [];
  const hidden = cells.filter((cell) => cell === HOLE).length / cells.length;
  const comeback = view.rivals.length === 0 ? 1 : COMEBACK.late + (COMEBACK.early - COMEBACK.late) * hidden;
  const afterHit = 1 - (1 - confidence) * DOUBT_KEPT;
  return confidence >= hitChance * afterHit + (1 - hitChance) * comeback;
}

/** Some servers crown the leader rather than the solver, so sure points come first while a rival is ahead. */
function finish(guess: Guess, open: readonly LetterOutlook[], view: GroupView, figures: Figures): Decision {
  const isLeading = view.rivals.every((points) => points < view.points);
  const safe = open.find(({ letter, hitChance }) => !isVowel(letter) && hitChance >= SURE);
  if (isLeading || !safe) return resolve(guess.phrase, texts.resolve({ belief: belief(guess) }));
  return ask(safe.letter, texts.takeLead({ belief: belief(guess), points: Math.round(gain(safe, figures)) }));
}
