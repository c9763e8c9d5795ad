import { readDataLines } from '../../../text/data-file.js';

/** Traditional Spanish proverbs, from the best known to the least. */
export function proverbs(): string[] {
  return readDataLines('solver-proverbs.txt');
}
