import { hash } from 'node:crypto';

/** Whole numbers from 0 up to a bound. The same seed gives the same sequence, and no number gives away the next. */
export function seededRandom(seed: number | string): (bound: number) => number {
  let draws = 0;
  return (bound) => hash('sha256', `${seed}:${draws++}`, 'buffer').readUInt32BE() % bound;
}
