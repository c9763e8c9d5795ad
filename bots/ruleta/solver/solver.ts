import type { Guess, Guesser, Puzzle } from '../../../protocol/ruleta/client/guesser.js';
import { hasAccent, plain } from './alphabet.js';
import { type Board, readBoard } from './board.js';
import { proverbs } from './book.js';
import { type LetterOutlook, rankOutlooks } from './letters.js';
import { fitPhrase, PhraseList, splitPhrase } from './phrase-list.js';
import { Ranking } from './ranking.js';
import { quirksOf, type Reading, withLostLetters } from './reading.js';
import { ServerStyle } from './server-style.js';
import { chanceOfPanel } from './unlisted.js';
import { type WordEstimate, WordModel } from './word-model.js';

/** Builds a value on first use, and shares it from then on. */
function once<Value>(build: () => Value): () => Value {
  let built: { readonly value: Value } | undefined;
  return () => {
    built ??= { value: build() };
    return built.value;
  };
}

export type { Guess, LetterOutlook, Puzzle };

interface Analysis {
  /** Best first. */
  readonly guesses: readonly Guess[];
  /** The untried letters, most useful first. */
  readonly letters: readonly LetterOutlook[];
}

/** Where a server's next phrase is expected to come from. */
const SHARE = { remembered: 1, extra: 0.5, book: 0.4, words: 0.6 };
/** A listed phrase is not recalled against worse odds than these. */
const PLAUSIBLE = 0.01;

const book = once(() => {
  const list = new PhraseList('book');
  for (const [rank, proverb] of proverbs().entries()) list.add(proverb, 1 / (rank + 100));
  return list;
});
const wordModel = once(() => new WordModel(proverbs().map(splitPhrase)));
/** Words that the book never writes without an accent, stripped of it. */
const alwaysAccented = once(() => {
  const words = new Set(proverbs().flatMap((proverb) => splitPhrase(proverb.toLowerCase()).words));
  const stripped = [...words].filter(hasAccent).map(plain);
  return new Set(stripped.filter((word) => !words.has(word)));
});

/** Guesses the phrases of one server. The book and the word lists are shared by every solver. */
export class Solver implements Guesser {
  private readonly remembered = new PhraseList('remembered');
  private readonly extra = new PhraseList('book');
  private readonly ranking = new Ranking();
  private readonly style = new ServerStyle();

  constructor(extraProverbs: readonly string[] = []) {
    for (const proverb of extraProverbs) this.extra.add(proverb);
  }

  /** A phrase that this server confirmed. The last puzzle of its game, if given, teaches the server's quirks. */
  remember(phrase: string, puzzle?: Puzzle): void {
    this.remembered.add(phrase);
    this.ranking.accept(phrase);
    const { words } = splitPhrase(phrase.toLowerCase());
    const lacksAccents = words.some((word) => alwaysAccented().has(word));
    this.style.notePhrase(phrase, lacksAccents);
    if (!puzzle) return;
    const board = readBoard(puzzle);
    const fits = fitPhrase(splitPhrase(phrase), board, this.style.oddsOn(board));
    if (fits) this.style.notePanel(quirksOf(fits));
  }

  /** A guess that this server refused: it is never offered again. */
  reject(phrase: string): void {
    this.ranking.refuse(phrase);
  }

  /** The best of the remembered phrases and the book. It never loads the word lists. */
  recall(puzzle: Puzzle): Guess | undefined {
    const board = readBoard(puzzle);
    const others = SHARE.words * chanceOfPanel(board);
    const listed = [...this.listed(board), ...withLostLetters(board, (open) => this.listed(open))];
    const plausible = listed.filter(({ weight }) => weight > others * PLAUSIBLE);
    return this.rank(board, plausible, others)[0];
  }

  /** Best first, from all sources. The word lists load, synchronously, on first need. */
  guesses(puzzle: Puzzle, count = 5): Guess[] {
    return this.analyse(puzzle).guesses.slice(0, count);
  }

  /** The untried letters, most useful first. */
  rankLetters(puzzle: Puzzle): string[] {
    return this.analyse(puzzle).letters.map(({ letter }) => letter);
  }

  /** The guesses and the letters, with their figures, for the price of one. */
  analyse(puzzle: Puzzle): Analysis {
    const board = readBoard(puzzle);
    const listed = this.listed(board);
    const words = this.estimate(board);
    const fillings = words.fillings.map((column, place) => [
      ...column,
      ...listed.map(({ fits, weight }) => ({ layout: fits[place]?.layout ?? '', weight })),
    ]);
    const lost = withLostLetters(board, (open) => [...this.listed(open), ...this.estimate(open).readings]);
    const guesses = this.rank(board, [...listed, ...words.readings, ...lost], words.others);
    return { guesses, letters: rankOutlooks(board, fillings) };
  }

  private rank(board: Board, readings: readonly Reading[], others: number): Guess[] {
    return this.ranking.rank(board, this.style.styleOn(board), readings, others);
  }

  private estimate(board: Board): WordEstimate {
    return wordModel().estimate(board, this.style.oddsOn(board), SHARE.words);
  }

  private listed(board: Board): Reading[] {
    const odds = this.style.oddsOn(board);
    return [
      ...this.remembered.readings(board, odds, SHARE.remembered),
      ...this.extra.readings(board, odds, SHARE.extra),
      ...book().readings(board, odds, SHARE.book),
    ];
  }
}
