import type { Figures } from '../figures.js';
import { isVowel } from '../letters.js';

export type Prices = Pick<Figures, 'consonantPoints' | 'vowelCost'>;

/** The least and the most that a number may be, where open points blur it. */
export interface Range {
  readonly least: number;
  readonly most: number;
}

export const UNKNOWN: Range = { least: 0, most: Number.POSITIVE_INFINITY };

export function exactly(value: number): Range {
  return { least: value, most: value };
}

export function consonantPoints(occurrences: number, prices: Pick<Prices, 'consonantPoints'>): number {
  return occurrences * prices.consonantPoints;
}

/** What a letter adds to its player's points at a table. A vowel costs the same whatever it reveals. */
export function letterPoints(letter: string, occurrences: number, prices: Prices): number {
  return isVowel(letter) ? -prices.vowelCost : consonantPoints(occurrences, prices);
}

export function canBuyVowel(points: number, { vowelCost }: Pick<Prices, 'vowelCost'>): boolean {
  return points >= vowelCost;
}

/** About what one player can reveal of a proverb's consonants. */
const MOST_OCCURRENCES = 12;

/** The fewest occurrences of consonants that pay for so many vowels. */
export function occurrencesFor(vowels: number, prices: Prices): number {
  return Math.ceil((vowels * prices.vowelCost) / prices.consonantPoints);
}

export function canBeEarned(vowels: number, prices: Prices): boolean {
  return occurrencesFor(vowels, prices) <= MOST_OCCURRENCES;
}

/** What a win of the individual game earns. */
export function soloScore(attempts: number, { scoreBands }: Pick<Figures, 'scoreBands'>): number {
  return scoreBands.find(({ upTo }) => attempts <= upTo)?.points ?? 0;
}

/** Open: whether `RESOLVER` counts as one attempt more. */
export function possibleSoloScores({ least, most }: Range, figures: Pick<Figures, 'scoreBands'>): number[] {
  return Array.from({ length: most - least + 2 }, (_, extra) => soloScore(least + extra, figures));
}
