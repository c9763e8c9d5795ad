import { hash } from 'node:crypto';

/** Draws items at random, with replacement. The same seed gives the same sequence. */
export function drawFrom<Item>(items: readonly Item[], seed: number): () => Item {
  let draws = 0;
  return () => {
    const number = hash('sha256', `${seed}:${draws++}`, 'buffer').readUInt32BE();
    const item = items[number % items.length];
    if (item === undefined) throw new Error('There is nothing to draw from');
    return item;
  };
}
