import { HOLE } from '../../../protocol/ruleta/panel.js';
import { letterSet, placeOf } from './alphabet.js';
import type { Board, Slot } from './board.js';
import { type Fit, fitWord, Quirk, type QuirkOdds, UNEXPECTED_ACCENT } from './fit.js';
import { type Lexicon, likeliestFirst, type Rack, type Word } from './lexicon.js';
import { chanceOfCells, placeholder } from './unlisted.js';

const ACCENTABLE = letterSet('aeiouñ');

/** Quick tests that rule out nearly all the words that cannot fill a slot, before the full fit. */
class WordFilter {
  /** Letters that were tried and that the slot does not show. */
  readonly absent: number;
  /** Those of them that no quirk could hide, but for a capital. */
  private readonly excluded: number;
  private readonly shown: number;
  private readonly mayHideCapital: boolean;
  /** For each cell, the letters that it may stand for. */
  private readonly cells: Int32Array;

  constructor({ cells, shown }: Slot, { asked }: Board) {
    this.shown = shown;
    this.absent = asked & ~shown;
    this.excluded = this.absent & ~ACCENTABLE;
    this.mayHideCapital = cells.startsWith(HOLE);
    this.cells = Int32Array.from(cells, (cell) =>
      cell === HOLE ? 0 : letterSet(cell === 'n' ? 'nñ' : cell),
    );
  }

  /** The first place from `from` whose `letterSet` passes, or the length of the list. */
  next(letterSets: Int32Array, from: number): number {
    const { shown, excluded, mayHideCapital } = this;
    for (let at = from; at < letterSets.length; at++) {
      const letters = letterSets[at] as number;
      if ((letters & shown) !== shown) continue;
      const hidden = letters & excluded;
      if (hidden === 0 || (mayHideCapital && (hidden & (hidden - 1)) === 0)) return at;
    }
    return letterSets.length;
  }

  /** Whether the word at `start` has each shown letter in its place, or up to `spare` cells before it. */
  linesUp(text: string, start: number, spare: number): boolean {
    for (let at = 0; at < this.cells.length; at++) {
      const letters = this.cells[at];
      if (!letters) continue;
      let near = 0;
      for (let from = Math.max(0, at - spare); from <= at; from++) {
        near |= 1 << placeOf(text.charCodeAt(start + from));
      }
      if ((near & letters) === 0) return false;
    }
    return true;
  }
}

/** A word that could fill a slot. */
export interface Candidate {
  readonly key: string;
  readonly fit: Fit;
  /** The probability of the word, whatever its neighbours, times that of its fit. */
  readonly chance: number;
  /** The probability of its fit alone. */
  readonly fitChance: number;
  /** Stands for all the words that are not among the candidates; its letters are a mere placeholder. */
  readonly isUnlisted?: boolean;
}

const MOST = 150;
/** A word is skipped if it would add less than this part to what has been found. */
const NEGLIGIBLE = 1e-4;
const NEGLIGIBLE_QUIRK = 1e-3;
/** The dictionary is searched only while the known words that fit weigh less than this. */
const RARE = 1e-4;
const UNLISTED = 0.004;
const TAIL_STEP = 8;

/** The likeliest words for a slot, and last a stand-in for all the others. */
export function findCandidates(slot: Slot, board: Board, odds: QuirkOdds, lexicon: Lexicon): Candidate[] {
  const search = new Search(slot, board, odds, lexicon);
  const mayHaveSpares = /^_|__|_$/.test(slot.cells);
  for (const spare of mayHaveSpares ? [0, 1, 2, 3] : [0]) search.scanRanked(spare);
  if (search.total < RARE) search.scanDictionary(0);
  if (search.total < RARE ** 2 && mayHaveSpares) search.scanDictionary(1);
  const found = search.found.sort(likeliestFirst);
  if (found.length > 0 && !slot.cells.includes(HOLE)) return found.slice(0, 1);
  const layout = placeholder(slot, board);
  const dropped = found.slice(MOST).reduce((sum, { chance }) => sum + chance, search.passedOver);
  const chance = dropped + UNLISTED * chanceOfCells(slot, board);
  const isUnlisted = slot.cells.includes(HOLE);
  const fit = { layout, quirks: 0, chance: 1 };
  return [...found.slice(0, MOST), { key: isUnlisted ? '' : layout, fit, chance, fitChance: 1, isUnlisted }];
}

/** In its scans, `spare` is how many cells of the slot a quirk takes up beyond the word's letters. */
class Search {
  readonly found: Candidate[] = [];
  total = 0;
  /** The weight of the words that fit, but too rare or too many to keep. */
  passedOver = 0;
  private readonly filter: WordFilter;

  constructor(
    private readonly slot: Slot,
    private readonly board: Board,
    private readonly odds: QuirkOdds,
    private readonly lexicon: Lexicon,
  ) {
    this.filter = new WordFilter(slot, board);
  }

  scanRanked(spare: number): void {
    const { filter } = this;
    const length = this.slot.cells.length - spare;
    const rack = this.lexicon.ofLength(length);
    const { words, letterSets, chances, text } = rack;
    const limit = this.found.length + MOST;
    const [wideOdds, plainOdds] = [this.bestOdds(spare, true), this.bestOdds(spare, false)];
    const least = spare === 0 ? NEGLIGIBLE : NEGLIGIBLE_QUIRK / wideOdds;
    let at = filter.next(letterSets, 0);
    for (; at < words.length; at = filter.next(letterSets, at + 1)) {
      if (this.found.length >= limit || (chances[at] as number) < this.total * least) break;
      if (!filter.linesUp(text, at * length, spare)) continue;
      const word = words[at] as Word;
      const needsQuirk = spare > 0 || ((letterSets[at] as number) & filter.absent) !== 0;
      const bound = word.chance * (word.isWide ? wideOdds : plainOdds);
      if (!needsQuirk || bound > this.total * NEGLIGIBLE_QUIRK) this.offer(word);
    }
    if (spare === 0) this.weighTail(rack, at);
  }

  scanDictionary(spare: number): void {
    const { filter, lexicon } = this;
    const { text } = lexicon.dictionary;
    const length = this.slot.cells.length - spare;
    const { letterSets, starts } = lexicon.dictionary.ofLength(length);
    const limit = this.found.length + MOST;
    const unwanted = this.total < RARE ** 2 ? 0 : filter.absent;
    for (let at = filter.next(letterSets, 0); at < starts.length; at = filter.next(letterSets, at + 1)) {
      const start = starts[at] as number;
      if ((letterSets[at] as number) & unwanted || !filter.linesUp(text, start, spare)) continue;
      const word = lexicon.unranked(text.slice(start, start + length));
      if (word) this.offer(word);
      if (this.found.length >= limit) return;
    }
  }

  /** Estimates, from a sample, the weight of the words that the scan did not reach. */
  private weighTail({ letterSets, chances, text }: Rack, from: number): void {
    const { shown, cells } = this.slot;
    for (let at = from; at < letterSets.length; at += TAIL_STEP) {
      const hasLetters = ((letterSets[at] as number) & (shown | this.filter.absent)) === shown;
      if (hasLetters && this.filter.linesUp(text, at * cells.length, 0))
        this.passedOver += TAIL_STEP * (chances[at] as number);
    }
  }

  /** A bound on the odds of a fit that needs a quirk, for a word that has an accent or ñ, or neither. */
  private bestOdds(spare: number, isWide: boolean): number {
    const accent = this.odds(spare === 0 ? Quirk.strictAccents : Quirk.holePerByte);
    const capital = this.slot.opensSentence ? this.odds(Quirk.hiddenCapitals) : 0;
    const other = spare === 0 ? capital : this.odds(Quirk.hiddenMarks) * (this.slot.isLast ? 1 : 0.15);
    return Math.max(accent * (isWide ? 1 : UNEXPECTED_ACCENT), other) * 0.1 ** Math.max(0, spare - 1);
  }

  private offer(word: Word): void {
    let best: { fit: Fit; chance: number } | undefined;
    let sum = 0;
    for (const spelling of word.spellings) {
      const fit = fitWord(spelling.text, this.slot, this.board, this.odds);
      if (!fit) continue;
      const chance = spelling.chance * fit.chance * this.odds(fit.quirks);
      sum += chance;
      if (!best || chance > best.chance) best = { fit, chance };
    }
    if (!best) return;
    this.total += sum;
    this.found.push({ key: word.key, fit: best.fit, chance: sum, fitChance: sum / word.chance });
  }
}
