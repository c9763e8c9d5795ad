import { isVowel } from '../../../protocol/ruleta/letters.js';
import { HOLE } from '../../../protocol/ruleta/panel.js';
import { placeOf, withAccent } from './alphabet.js';
import type { Board, Slot } from './board.js';

/** The ways in which a server's panel may depart from one hole a letter, revealed by its plain form. */
export const Quirk = {
  strictAccents: 1,
  holePerByte: 2,
  hiddenMarks: 4,
  hiddenCapitals: 8,
} as const;

/** How likely a server is to have all of a set of quirks. */
export type QuirkOdds = (quirks: number) => number;

export const SECOND_BYTE = '+';
export const OPENING_MARK = '<';
export const CLOSING_MARK = '>';

/** A word laid over a slot. */
export interface Fit {
  /** One character a cell: a letter (a capital if only that explains its hole), or one of the signs above. */
  readonly layout: string;
  readonly quirks: number;
  /** How likely this layout is on a server that has those quirks. */
  readonly chance: number;
}

export const UNEXPECTED_ACCENT = 0.01;
const UNEXPECTED_CAPITAL = 0.005;
/** A server may fail to reveal á or ñ even when asked for that very letter. */
const MISREAD = 0.1;
const ENYE_SHOWN_AS_N = 0.05;

/** Hidden punctuation by the cells that it takes: before the word, after it, and how common that is. */
const MARGINS: readonly (readonly (readonly [string, string, number])[])[] = [
  [['', '', 1]],
  [
    ['', '>', 1],
    ['<', '', 0.02],
  ],
  [
    ['<+', '', 0.02],
    ['<', '>', 0.002],
    ['', '>>', 0.002],
  ],
  [
    ['<+', '>', 0.002],
    ['', '>>>', 0.005],
  ],
];

/** The likeliest way in which `word`, with its accents and any capital, could lie behind a slot. */
export function fitWord(word: string, slot: Slot, board: Board, odds: QuirkOdds): Fit | undefined {
  const spare = slot.cells.length - word.length;
  if (spare < 0) return undefined;
  if (spare === 0) return compare({ layout: word, quirks: 0, chance: 1 }, slot, board);
  let best: Fit | undefined;
  for (const body of bodies(word)) {
    for (const [before, after, share] of MARGINS[slot.cells.length - body.layout.length] ?? []) {
      const marks = before || after ? Quirk.hiddenMarks : 0;
      const quirks = body.quirks | marks | (before.includes(SECOND_BYTE) ? Quirk.holePerByte : 0);
      const chance = body.chance * share * (after && !slot.isLast ? 0.15 : 1);
      const fit = compare({ layout: before + body.layout + after, quirks, chance }, slot, board);
      if (fit && fit.chance * odds(fit.quirks) > (best ? best.chance * odds(best.quirks) : 0)) best = fit;
    }
  }
  return best;
}

/** The word at a cell a letter, and at a cell a byte, where the server may accent a vowel that we do not. */
function bodies(word: string): Fit[] {
  const found: Fit[] = [{ layout: word, quirks: 0, chance: 1 }];
  const wide = word.replace(/[áéíóúüñ]/gi, `$&${SECOND_BYTE}`);
  if (wide !== word) found.push({ layout: wide, quirks: Quirk.holePerByte, chance: 1 });
  if (/[áéíóú]/i.test(word)) return found;
  for (let at = wide.length - 1; at >= 0; at--) {
    const accented = withAccent(wide.charAt(at));
    if (accented === wide.charAt(at)) continue;
    const layout = wide.slice(0, at) + accented + SECOND_BYTE + wide.slice(at + 1);
    found.push({ layout, quirks: Quirk.holePerByte, chance: UNEXPECTED_ACCENT });
  }
  return found;
}

function compare(start: Fit, slot: Slot, board: Board): Fit | undefined {
  let fit = start;
  for (let at = 0; at < slot.cells.length; at++) {
    const place = placeOf(fit.layout.charCodeAt(at));
    if (slot.cells[at] === HOLE) {
      if (place < 0 || !((board.asked >> place) & 1)) continue;
      const explained = explainHole(fit, at, slot, board);
      if (!explained) return undefined;
      fit = explained;
    } else if (place !== placeOf(slot.cells.charCodeAt(at))) {
      if (!/^(ñn|nñ)$/i.test(fit.layout.charAt(at) + slot.cells.charAt(at))) return undefined;
      fit = { ...fit, chance: fit.chance * ENYE_SHOWN_AS_N };
    }
  }
  return fit;
}

/** Why the cell is still a hole although its letter was tried. */
function explainHole(fit: Fit, at: number, slot: Slot, board: Board): Fit | undefined {
  const written = fit.layout.charAt(at);
  const letter = written.toLowerCase();
  const because = (quirk: number, chance: number, cell: string): Fit => ({
    layout: fit.layout.slice(0, at) + cell + fit.layout.slice(at + 1),
    quirks: fit.quirks | quirk,
    chance: fit.chance * chance,
  });
  if (fit.layout[at + 1] === SECOND_BYTE) return fit;
  const isBeyondAscii = letter > 'z';
  if (isBeyondAscii) return because(Quirk.strictAccents, board.tried.has(letter) ? MISREAD : 1, written);
  const isInitial = at === 0 || /^<\+?$/.test(fit.layout.slice(0, at));
  if (isInitial && slot.opensSentence) return because(Quirk.hiddenCapitals, 1, letter.toUpperCase());
  if (isInitial && written !== letter) return because(Quirk.hiddenCapitals, 0.5, written);
  // A Spanish word has one accent at most.
  const mayTakeAccent =
    isVowel(letter) && !board.tried.has(withAccent(letter)) && !/[áéíóú]/.test(fit.layout);
  if (mayTakeAccent) return because(Quirk.strictAccents, UNEXPECTED_ACCENT, withAccent(letter));
  return isInitial ? because(Quirk.hiddenCapitals, UNEXPECTED_CAPITAL, letter.toUpperCase()) : undefined;
}
