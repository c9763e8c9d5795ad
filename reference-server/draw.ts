import { seededRandom } from '../protocol/random.js';

/** Draws items at random, with replacement. */
export function drawFrom<Item>(items: readonly Item[], seed: number): () => Item {
  const random = seededRandom(seed);
  return () => {
    const item = items[random(items.length)];
    if (item === undefined) throw new Error('There is nothing to draw from');
    return item;
  };
}
