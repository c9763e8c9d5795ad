import { distance } from 'fastest-levenshtein';

const LONGEST_COMPARED = 100;

/** The candidate that `word` most likely misspells, if any is close enough to be worth suggesting. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.slice(0, LONGEST_COMPARED).toLowerCase();
  let best: string | undefined;
  let bestDistance = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    // Of two equally near, the one that the word is the start of.
    const edits =
      distance(typed, candidate.toLowerCase()) - (candidate.toLowerCase().startsWith(typed) ? 0.5 : 0);
    if (edits < bestDistance && Math.ceil(edits) <= Math.max(typed.length, candidate.length) / 2) {
      best = candidate;
      bestDistance = edits;
    }
  }
  return best;
}
