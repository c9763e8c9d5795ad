/**
 * `panel` has one character a cell and '_' for each hole; spaces, punctuation and revealed letters stand as
 * the server shows them (any case). `tried` holds the lower-case letters already asked for.
 */
export interface Puzzle {
  readonly panel: string;
  readonly tried: ReadonlySet<string>;
}

export type Source = 'remembered' | 'book' | 'words';

export interface Guess {
  /** The panel with its holes filled, ready to send. */
  readonly phrase: string;
  /** The estimated probability that these are the right words. */
  readonly confidence: number;
  readonly source: Source;
}

/** What a client asks of whoever knows the proverbs. */
export interface Guesser {
  /** A phrase that this server confirmed, with the last puzzle of its game. */
  remember(phrase: string, puzzle?: Puzzle): void;
  reject(phrase: string): void;
  /** The best phrase that is known whole. */
  recall(puzzle: Puzzle): Guess | undefined;
  /** Best first. */
  guesses(puzzle: Puzzle, count: number): readonly Guess[];
}
