import { HOLE } from '../../../protocol/ruleta/panel.js';
import { wording } from '../solver/alphabet.js';
import { proverbs } from '../solver/book.js';
import { type Puzzle, Solver } from '../solver/solver.js';
import type { Origin } from './record.js';

const LIKELY = 0.5;

/** What is known of a game's phrase once it is over. */
interface Evidence {
  readonly puzzle: Puzzle;
  readonly phrase: string | null;
  /** A guess that the server refused. */
  readonly wrong: string | undefined;
  /** What `recollect` last gave while the game went on. */
  readonly recollection: string | undefined;
}

/** Tells the games in the book from the rest. */
export class OriginFinder {
  private readonly wordings: ReadonlySet<string>;
  /** It is told nothing, so all that it recalls is in the book. */
  private readonly bookOnly: Solver;

  constructor(
    private readonly solver: Solver,
    extra: readonly string[] = [],
  ) {
    this.wordings = new Set([...proverbs(), ...extra].map(wording));
    this.bookOnly = new Solver(extra);
  }

  /** The phrase met before that this looks like. A full panel is remembered at once, so it proves nothing. */
  recollect(puzzle: Puzzle, earlier: string | undefined): string | undefined {
    if (!puzzle.panel.includes(HOLE)) return earlier;
    const guess = this.solver.recall(puzzle);
    return guess?.source === 'remembered' ? guess.phrase : undefined;
  }

  originOf({ puzzle, phrase, wrong, recollection }: Evidence): Origin {
    const isRight = (guess: string): boolean =>
      phrase === null ? wording(guess) !== wording(wrong ?? '') : wording(guess) === wording(phrase);
    const likeliest = phrase ?? this.likelyInBook(puzzle);
    if (likeliest !== undefined && isRight(likeliest) && this.wordings.has(wording(likeliest))) return 'book';
    return recollection !== undefined && isRight(recollection) ? 'met' : 'outside';
  }

  private likelyInBook(puzzle: Puzzle): string | undefined {
    const guess = this.bookOnly.recall(puzzle);
    return guess && guess.confidence > LIKELY ? guess.phrase : undefined;
  }
}
