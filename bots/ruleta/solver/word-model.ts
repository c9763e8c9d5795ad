import { bestPaths, wordsOf } from './beam.js';
import type { Board } from './board.js';
import { type Candidate, findCandidates } from './candidates.js';
import type { QuirkOdds } from './fit.js';
import { type Node, weigh } from './lattice.js';
import { Lexicon } from './lexicon.js';
import type { Phrase } from './phrase-list.js';
import type { Reading } from './reading.js';
import { EDGE, PAUSE, WordPairs } from './word-pairs.js';

/** One way to fill a slot, with the probability of it and the panel together. */
export interface Filling {
  /** Empty for the words that are not known. */
  readonly layout: string;
  readonly weight: number;
}

/** What a panel may say if its phrase is in no list. */
export interface WordEstimate {
  /** The likeliest phrases. */
  readonly readings: readonly Reading[];
  /** The weight of all the other phrases. */
  readonly others: number;
  /** For each slot. */
  readonly fillings: readonly (readonly Filling[])[];
}

/** The chance that a placeholder happens to spell the word that it stands for. */
const LUCK = 0.001;
/** The lists match whatever the punctuation, so the words get back what theirs costs them. */
const COST_OF_PAUSES = 0.2;

const sign = (key: string): Candidate[] => [
  { key, fit: { layout: '', quirks: 0, chance: 1 }, chance: 0.1, fitChance: 1 },
];

/** Builds phrases word by word. It is large, and the same for every server. */
export class WordModel {
  private readonly lexicon: Lexicon;
  private readonly withPauses: WordPairs;
  private readonly withoutPauses: WordPairs;

  constructor(book: readonly Phrase[]) {
    this.lexicon = new Lexicon(book);
    this.withPauses = new WordPairs(book, true);
    this.withoutPauses = new WordPairs(book, false);
  }

  /** `share` is the probability that a server's phrase is in no list. */
  estimate(board: Board, odds: QuirkOdds, share: number): WordEstimate {
    const inner = board.slots.flatMap((slot) => {
      const candidates = findCandidates(slot, board, odds, this.lexicon);
      return slot.precedesPause ? [candidates, sign(PAUSE)] : [candidates];
    });
    const hasPauses = inner.length > board.slots.length;
    const pairs = hasPauses ? this.withPauses : this.withoutPauses;
    const lattice = weigh([sign(EDGE), ...inner, sign(EDGE)], pairs);
    const scale = hasPauses ? share / COST_OF_PAUSES : share;
    let others = lattice.total;
    const readings = bestPaths(lattice, pairs).map((path): Reading => {
      const words = wordsOf(path);
      const weight = path.weight * (words.some(({ isUnlisted }) => isUnlisted) ? LUCK : 1);
      others += path.weight - weight - path.pairWeight;
      return { fits: words.map(({ fit }) => fit), weight: weight * scale, source: 'words' };
    });
    const fillings = lattice.columns
      .filter(([first]) => first?.candidate.fit.layout)
      .map((column) => column.map((node) => filling(node, scale)));
    return { readings, others: Math.max(0, others) * scale, fillings };
  }
}

function filling({ candidate, forward, backward }: Node, scale: number): Filling {
  return { layout: candidate.isUnlisted ? '' : candidate.fit.layout, weight: forward * backward * scale };
}
