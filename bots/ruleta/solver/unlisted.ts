import { isVowel } from '../../../protocol/ruleta/letters.js';
import { HOLE } from '../../../protocol/ruleta/panel.js';
import { frequencyOf, LETTERS } from './alphabet.js';
import type { Board, Slot } from './board.js';

const LEAST_HOLE_CHANCE = 0.02;
/** The share of proverbs that have any one usual number of words. */
const WORD_COUNT_CHANCE = 0.15;
/** Real words fit a panel better than letters drawn at random do, by about this much for each letter shown. */
const LETTER_ADVANTAGE = 1.3;

/** A rough probability of the panel for a phrase that is in no list. It needs no word lists. */
export function chanceOfPanel(board: Board): number {
  return board.slots.reduce((chance, slot) => {
    const shown = slot.cells.replaceAll(HOLE, '').length;
    return chance * chanceOfCells(slot, board) * LETTER_ADVANTAGE ** shown;
  }, WORD_COUNT_CHANCE);
}

/** How likely a slot is to look as it does, knowing only the frequencies of letters and of word lengths. */
export function chanceOfCells({ cells }: Slot, { tried }: Board): number {
  const untried = LETTERS.reduce((sum, letter) => sum + (tried.has(letter) ? 0 : frequencyOf(letter)), 0);
  const ofHole = Math.max(untried, LEAST_HOLE_CHANCE);
  const ofLength = 0.15 * 0.7 ** Math.max(0, cells.length - 6);
  return [...cells].reduce((chance, cell) => chance * (cell === HOLE ? ofHole : frequencyOf(cell)), ofLength);
}

/** Fills a slot that no word fits with the commonest untried letters, vowel and consonant by turns. */
export function placeholder({ cells }: Slot, { tried }: Board): string {
  const open = LETTERS.filter((letter) => !tried.has(letter));
  const vowel = open.find(isVowel);
  const consonant = open.find((letter) => !isVowel(letter));
  let layout = '';
  for (const cell of cells) {
    const filler = isVowel(layout.slice(-1)) ? (consonant ?? vowel) : (vowel ?? consonant);
    layout += cell === HOLE ? (filler ?? 'a') : cell;
  }
  return layout;
}
