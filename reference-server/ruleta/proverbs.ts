import { readDataLines } from '../../text/data-file.js';

/** Traditional Spanish proverbs. */
export const PROVERBS: readonly string[] = readDataLines('server-proverbs.txt');
