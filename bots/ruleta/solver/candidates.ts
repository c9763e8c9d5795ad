import { frequencyOf, isVowel, LETTERS, letterSet } from './alphabet.js';
import { type Board, HOLE, type Slot } from './board.js';
import { type Fit, fitWord, Quirk, type QuirkOdds } from './fit.js';
import { type Lexicon, likeliestFirst, type Word } from './lexicon.js';

/** A word that could fill a slot. */
export interface Candidate {
  readonly key: string;
  readonly fit: Fit;
  /** The probability of the word, whatever its neighbours, times that of its fit. */
  readonly chance: number;
  /** The probability of its fit alone. */
  readonly fitChance: number;
  /** Stands for all the words that no list has; its letters are a mere placeholder. */
  readonly isUnlisted?: boolean;
}

const MOST = 200;
const NEGLIGIBLE = 1e-4;
const DICTIONARY_WORD = 1e-7;
const UNLISTED = 0.002;
const VOWELS = letterSet('aeiouñ');

export function findCandidates(slot: Slot, board: Board, odds: QuirkOdds, lexicon: Lexicon): Candidate[] {
  const search = new Search(slot, board, odds, lexicon);
  const spareOdds = Math.max(odds(Quirk.holePerByte), odds(Quirk.hiddenMarks));
  const spares = slot.cells.includes(HOLE) ? [0, 1, 2, 3] : [0];
  const oddsOf = (spare: number): number => (spare === 0 ? 1 : spareOdds * 0.1 ** (spare - 1));
  for (const spare of spares) search.scanRanked(slot.cells.length - spare, oddsOf(spare));
  for (const spare of spares.slice(0, 2)) search.scanDictionary(slot.cells.length - spare, oddsOf(spare));
  return [...search.found.sort(likeliestFirst).slice(0, MOST), unlisted(slot, board)];
}

class Search {
  readonly found: Candidate[] = [];
  private total = 0;
  /** Letters that were tried and that this slot does not show. */
  private readonly absent: number;

  constructor(
    private readonly slot: Slot,
    private readonly board: Board,
    private readonly odds: QuirkOdds,
    private readonly lexicon: Lexicon,
  ) {
    this.absent = board.asked & ~slot.shown;
  }

  scanRanked(length: number, bestOdds: number): void {
    const { shown } = this.slot;
    const limit = this.found.length + MOST;
    for (const word of this.lexicon.ofLength(length)) {
      if ((word.letters & shown) !== shown || !this.mayHide(word.letters)) continue;
      if (this.found.length >= limit || word.chance * bestOdds < this.total * NEGLIGIBLE) return;
      this.offer(word);
    }
  }

  scanDictionary(length: number, bestOdds: number): void {
    const { dictionary } = this.lexicon;
    const shelf = dictionary.shelf(length);
    if (!shelf || DICTIONARY_WORD * bestOdds < this.total * NEGLIGIBLE) return;
    const { shown } = this.slot;
    const limit = this.found.length + MOST;
    for (let at = 0; at < shelf.starts.length && this.found.length < limit; at++) {
      const letters = shelf.letterSets[at] ?? 0;
      if ((letters & shown) !== shown || !this.mayHide(letters)) continue;
      const key = dictionary.wordAt(shelf.starts[at] ?? 0, length);
      if (this.lexicon.get(key)) continue;
      const chance = DICTIONARY_WORD;
      this.offer({ key, letters, chance, spellings: [{ text: key, chance }] });
    }
  }

  /** A quirk can explain one tried letter that stays hidden: an accented vowel, or a capital. */
  private mayHide(letters: number): boolean {
    const hidden = letters & this.absent;
    if (hidden === 0) return true;
    return (hidden & (hidden - 1)) === 0 && ((hidden & VOWELS) !== 0 || this.slot.cells[0] === HOLE);
  }

  private offer(word: Word): void {
    let best: Candidate | undefined;
    let sum = 0;
    for (const spelling of word.spellings) {
      const fit = fitWord(spelling.text, this.slot, this.board, this.odds);
      if (!fit) continue;
      const chance = spelling.chance * fit.chance * this.odds(fit.quirks);
      sum += chance;
      if (!best || chance > best.chance) best = { key: word.key, fit, chance, fitChance: 0 };
    }
    if (!best || sum <= this.total * NEGLIGIBLE * 0.1) return;
    this.total += sum;
    this.found.push({ key: word.key, fit: best.fit, chance: sum, fitChance: sum / word.chance });
  }
}

/** How likely a slot is to look as it does, by the frequencies of single letters. */
export function chanceOfCells({ cells }: Slot, { tried }: Board): number {
  const hidden = LETTERS.reduce((sum, letter) => sum + (tried.has(letter) ? 0 : frequencyOf(letter)), 0);
  const ofLength = 0.15 * 0.7 ** Math.max(0, cells.length - 6);
  return [...cells].reduce(
    (chance, cell) => chance * (cell === HOLE ? Math.max(hidden, 0.02) : frequencyOf(cell)),
    ofLength,
  );
}

function unlisted(slot: Slot, board: Board): Candidate {
  const open = LETTERS.filter((letter) => !board.tried.has(letter) && !'xkwñ'.includes(letter));
  const vowel = open.find(isVowel);
  const consonant = open.find((letter) => !isVowel(letter));
  let layout = '';
  for (const cell of slot.cells) {
    const wanted = isVowel(layout.slice(-1)) ? (consonant ?? vowel) : (vowel ?? consonant);
    layout += cell === HOLE ? (wanted ?? 'a') : cell;
  }
  const chance = UNLISTED * chanceOfCells(slot, board);
  return {
    key: layout,
    fit: { layout, quirks: 0, chance: 1 },
    chance,
    fitChance: 1,
    isUnlisted: slot.cells.includes(HOLE),
  };
}
