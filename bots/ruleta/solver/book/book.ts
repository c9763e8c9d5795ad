import { BEST_KNOWN } from './best-known.js';

/** Traditional Spanish proverbs, from the best known to the least. */
export function proverbs(): string[] {
  return [BEST_KNOWN].flatMap((page) => page.trim().split('\n'));
}
