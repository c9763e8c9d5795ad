import type { Guess, Source } from '../../../protocol/ruleta/client/guesser.js';
import { wording } from './alphabet.js';
import type { Board } from './board.js';
import { type Reading, spellings } from './reading.js';
import type { Style } from './server-style.js';

/** Readings that have the same words. */
interface Pool {
  readonly phrases: Set<string>;
  readonly trust: number;
  weight: number;
  source: Source;
}

/** What is left of a wording once refused: the fault may have been in its accents alone. */
const AFTER_REFUSAL = 0.02;
const OTHER_SPELLING = 0.1;
/** Holes that nothing explains put the whole panel in doubt. */
const UNEXPLAINED = 0.3;

/** Turns readings into guesses, leaving out those that a server refused. */
export class Ranking {
  private readonly refused = new Set<string>();
  private readonly doubted = new Set<string>();

  refuse(phrase: string): void {
    this.refused.add(phrase);
    this.doubted.add(wording(phrase));
  }

  accept(phrase: string): void {
    this.refused.delete(phrase);
    this.doubted.delete(wording(phrase));
  }

  /** `others` is the weight of every phrase that is not among the readings. */
  rank(board: Board, style: Style, readings: readonly Reading[], others: number): Guess[] {
    if (board.slots.length === 0) return [];
    const pools = this.pool(board, style, readings);
    const total = pools.reduce((sum, { weight }) => sum + weight, others) || 1;
    return pools
      .flatMap(({ phrases, trust, weight, source }) =>
        [...phrases].map((phrase, at) => {
          return { phrase, confidence: ((trust * weight) / total) * OTHER_SPELLING ** at, source };
        }),
      )
      .sort((one, other) => other.confidence - one.confidence);
  }

  private pool(board: Board, style: Style, readings: readonly Reading[]): Pool[] {
    const pools = new Map<string, Pool>();
    for (const reading of readings.toSorted(likeliestFirst)) {
      const phrases = spellings(reading, board, style).filter((phrase) => !this.refused.has(phrase));
      if (phrases[0] === undefined) continue;
      const key = wording(phrases[0]);
      const trust = reading.losesLetters ? UNEXPLAINED : 1;
      const pool = pools.get(key) ?? { phrases: new Set(), trust, weight: 0, source: reading.source };
      pools.set(key, pool);
      pool.weight += reading.weight * (this.doubted.has(key) ? AFTER_REFUSAL : 1);
      if (pool.source === 'words') pool.source = reading.source;
      for (const phrase of phrases) pool.phrases.add(phrase);
    }
    return [...pools.values()];
  }
}

/** A remembered phrase leads its pool whatever its weight: the server has confirmed its very spelling. */
function likeliestFirst(one: Reading, other: Reading): number {
  const isRemembered = ({ source }: Reading): number => Number(source === 'remembered');
  return isRemembered(other) - isRemembered(one) || other.weight - one.weight;
}
