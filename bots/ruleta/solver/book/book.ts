import { BEST_KNOWN } from './best-known.js';
import { CONDUCT } from './conduct.js';
import { COUNTRYSIDE } from './countryside.js';
import { FAMILIAR } from './familiar.js';
import { LIVELIHOOD } from './livelihood.js';
import { WELL_KNOWN } from './well-known.js';

const PAGES = [BEST_KNOWN, WELL_KNOWN, FAMILIAR, CONDUCT, LIVELIHOOD, COUNTRYSIDE];

/** Traditional Spanish proverbs, from the best known to the least. */
export function proverbs(): string[] {
  return PAGES.flatMap((page) => page.trim().split('\n'));
}
