import { CONSONANTS, fold, VOWELS } from '../letters.js';
import { HOLE, type Panel } from '../panel.js';
import type { Guess, Puzzle } from './guesser.js';
import type { Remote } from './remote.js';

/** No word is this long: a panel that has one is hiding its spaces. */
const LONGEST_WORD = 16;

export function hidesSpaces(panel: Panel): boolean {
  return panel.words === 1 && panel.cells.length > LONGEST_WORD;
}

/** What a player can know of one game's phrase. */
export abstract class Game {
  over = false;
  readonly tried = new Set<string>();
  panel: Panel;

  constructor(
    readonly remote: Remote,
    readonly opening: Panel,
  ) {
    this.panel = opening;
  }

  get hidesSpaces(): boolean {
    return hidesSpaces(this.panel);
  }

  get puzzle(): Puzzle {
    const spent = [...CONSONANTS, ...VOWELS].every((letter) => this.tried.has(letter));
    const { text } = this.panel;
    return { panel: this.hidesSpaces && spent ? text.replaceAll(HOLE, ' ') : text, tried: this.tried };
  }

  /** The phrase, once the panel itself shows all of it. */
  get revealed(): string | undefined {
    return this.panel.holes === 0 ? this.panel.text : undefined;
  }

  /** The phrase, if it is revealed or fits one that is remembered or in the book. */
  recall(): Guess | undefined {
    const { revealed } = this;
    if (revealed !== undefined) return { phrase: revealed, confidence: 1, source: 'remembered' };
    const { solver, notebook } = this.remote;
    const guess = solver.recall(this.puzzle);
    if (guess) return guess;
    // A server that hides some of the letters asked for still deals the phrases that it has taken.
    const loose = solver.recall({ ...this.puzzle, tried: new Set() });
    const isShown = (letter: string): boolean => !this.tried.has(letter) || this.occurrences(letter) > 0;
    return loose && notebook.wonPhrases.has(loose.phrase) && [...fold(loose.phrase)].every(isShown)
      ? loose
      : undefined;
  }

  bestGuess(): string {
    const { puzzle } = this;
    if (!puzzle.panel.includes(HOLE)) return puzzle.panel;
    const { solver } = this.remote;
    // The last holes may be of letters that were asked for, as a capital is on some servers.
    const isNearlyFull = this.panel.revealed.length > 2 * this.panel.holes;
    const known =
      this.recall() ?? (isNearlyFull ? solver.recall({ ...puzzle, tried: new Set() }) : undefined);
    return (known ?? solver.guesses(puzzle, 1)[0])?.phrase ?? puzzle.panel;
  }

  /** How often a letter has been revealed, accented or not. What was visible from the start does not count. */
  occurrences(letter: string): number {
    return this.panel.revealed.filter((cell) => fold(cell) === fold(letter)).length;
  }

  /** The panel shows it nowhere, not even from the start, as some do a capital. */
  lacks(letter: string): boolean {
    return !fold(this.panel.text).includes(fold(letter));
  }

  untried(letters: readonly string[]): string[] {
    return letters.filter((letter) => !this.tried.has(letter));
  }
}
