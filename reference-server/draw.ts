import { hash } from 'node:crypto';

/** Whole numbers from 0 up to a bound. The same seed gives the same sequence, and no number gives away the next. */
export function seededRandom(seed: number): (bound: number) => number {
  let draws = 0;
  return (bound) => hash('sha256', `${seed}:${draws++}`, 'buffer').readUInt32BE() % bound;
}

/** Draws items at random, with replacement. */
export function drawFrom<Item>(items: readonly Item[], seed: number): () => Item {
  const random = seededRandom(seed);
  return () => {
    const item = items[random(items.length)];
    if (item === undefined) throw new Error('There is nothing to draw from');
    return item;
  };
}
