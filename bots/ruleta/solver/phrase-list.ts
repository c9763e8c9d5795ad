import type { Source } from '../../../protocol/ruleta/client/guesser.js';
import type { Board } from './board.js';
import { type Fit, fitWord, type QuirkOdds } from './fit.js';
import { quirksOf, type Reading } from './reading.js';

export interface Phrase {
  readonly words: readonly string[];
  /** What stands before each word, and after the last. */
  readonly marks: readonly string[];
}

export function splitPhrase(text: string): Phrase {
  const parts = text.normalize('NFC').split(/([A-Za-zÀ-ÖØ-öø-ÿ]+)/);
  return { words: parts.filter((_, at) => at % 2 === 1), marks: parts.filter((_, at) => at % 2 === 0) };
}

export function fitPhrase({ words }: Phrase, board: Board, odds: QuirkOdds): Fit[] | undefined {
  if (words.length !== board.slots.length) return undefined;
  // Most phrases have a word too long, which is far quicker to see than how the others fit.
  if (board.slots.some(({ cells }, place) => cells.length < (words[place]?.length ?? 0))) return undefined;
  const fits: Fit[] = [];
  for (const [place, slot] of board.slots.entries()) {
    const fit = fitWord(words[place] ?? '', slot, board, odds);
    if (!fit) return undefined;
    fits.push(fit);
  }
  return fits;
}

/** Whole phrases, each with a weight, looked up by the panel that they would make. */
export class PhraseList {
  private readonly byLength = new Map<number, Map<string, Phrase & { readonly weight: number }>>();
  private total = 0;

  constructor(private readonly source: Source) {}

  add(text: string, weight = 1): void {
    const phrase = splitPhrase(text);
    if (phrase.words.length === 0) return;
    const peers = this.byLength.get(phrase.words.length) ?? new Map();
    this.byLength.set(phrase.words.length, peers);
    if (peers.has(text)) return;
    peers.set(text, { ...phrase, weight });
    this.total += weight;
  }

  /** `share` is the probability that a server's phrase comes from this list. */
  readings(board: Board, odds: QuirkOdds, share: number): Reading[] {
    const found: Reading[] = [];
    for (const phrase of this.byLength.get(board.slots.length)?.values() ?? []) {
      const fits = fitPhrase(phrase, board, odds);
      if (!fits) continue;
      const chance = fits.reduce((product, fit) => product * fit.chance, odds(quirksOf(fits)));
      const weight = (chance * share * phrase.weight) / this.total;
      found.push({ fits, weight, source: this.source, marks: phrase.marks });
    }
    return found;
  }
}
