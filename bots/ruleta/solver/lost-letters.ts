import { type Board, HOLE } from './board.js';
import { quirksOf, type Reading } from './reading.js';

/** With this many letters tried, a hole that is left calls for an explanation. */
const NEARLY_ALL = 24;
const KNOWN_FAULT = 0.005;
const UNKNOWN_FAULT = 1e-5;

/** What `read` finds if the server failed to reveal some letters, so that any may be behind any hole. */
export function withLostLetters(board: Board, read: (open: Board) => Reading[]): Reading[] {
  const odds = oddsOfLostLetters(board);
  if (odds === 0) return [];
  return read({ ...board, tried: new Set(), asked: 0 })
    .filter(({ fits }) => quirksOf(fits) === 0)
    .map((reading) => ({ ...reading, weight: reading.weight * odds, losesLetters: true }));
}

function oddsOfLostLetters({ panel, tried }: Board): number {
  if (tried.size < NEARLY_ALL || !panel.includes(HOLE)) return 0;
  const shown = panel.match(/\p{L}/gu) ?? [];
  const showsFirstOnly = new Set(shown).size === shown.length;
  const skipsLastCell = /^[^_]*_$/.test(panel);
  return showsFirstOnly || skipsLastCell ? KNOWN_FAULT : UNKNOWN_FAULT;
}
