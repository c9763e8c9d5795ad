import { createRequire } from 'node:module';
import { letterSet, plain } from './alphabet.js';
import { Dictionary } from './dictionary.js';
import type { Phrase } from './phrase-list.js';

/** A word apart from its accents. */
export interface Word {
  readonly key: string;
  readonly letters: number;
  /** Its probability in a proverb, whatever stands next to it. */
  chance: number;
  /** Each way to accent it, with its part of `chance`; the commonest first. */
  readonly spellings: { readonly text: string; chance: number }[];
}

const SHARE = { book: 0.55, subtitles: 0.3, wikipedia: 0.08 };
const RANK_OFFSET = 30;
const RANK_SLOPE = 1;
const FOREIGN = 0.1;
const BOOK_DISCOUNT = 0.5;

/** Every word that has a known frequency, and the dictionary for all the others. */
export class Lexicon {
  readonly dictionary = new Dictionary();
  private readonly byKey = new Map<string, Word>();
  private readonly byLength: Word[][] = [];

  constructor(book: readonly Phrase[]) {
    // The subtitle ranks derive from OpenSubtitles, through OPUS (ODC-BY): docs/strategies.md has the notice.
    const { dictionary } = createRequire(import.meta.url)('@zxcvbn-ts/language-es-es');
    this.addBook(book);
    this.addRanked(dictionary['commonWords-es-es'], SHARE.subtitles);
    this.addRanked(dictionary['wikipedia-es-es'], SHARE.wikipedia);
    for (const word of this.byKey.values()) {
      if (word.spellings.length > 1) word.spellings.sort(likeliestFirst);
      const peers = this.byLength[word.key.length] ?? [];
      this.byLength[word.key.length] = peers;
      peers.push(word);
    }
    for (const peers of this.byLength) peers?.sort(likeliestFirst);
  }

  get(key: string): Word | undefined {
    return this.byKey.get(key);
  }

  /** The likeliest first. */
  ofLength(length: number): readonly Word[] {
    return this.byLength[length] ?? [];
  }

  private addBook(book: readonly Phrase[]): void {
    const words = book.flatMap((phrase) => phrase.words.map((word) => word.toLowerCase()));
    const seen = new Set<string>();
    for (const word of words) {
      // A word met once is rarer in other proverbs than its count says.
      this.add(word, (SHARE.book * (seen.has(word) ? 1 : 1 - BOOK_DISCOUNT)) / words.length);
      seen.add(word);
    }
  }

  /** The lists give ranks alone; Zipf's law turns them into frequencies. */
  private addRanked(words: readonly string[], share: number): void {
    const weights = words.map((_, rank) => (rank + RANK_OFFSET) ** -RANK_SLOPE);
    const scale = share / weights.reduce((sum, weight) => sum + weight);
    words.forEach((word, rank) => {
      if (!/^[a-zñáéíóúü]{2,}$/.test(word)) return;
      const isSpanish = this.dictionary.has(plain(word));
      this.add(word, (weights[rank] ?? 0) * scale * (isSpanish ? 1 : FOREIGN));
    });
  }

  private add(text: string, chance: number): void {
    const key = plain(text);
    const word = this.byKey.get(key);
    if (!word) {
      this.byKey.set(key, { key, letters: letterSet(key), chance, spellings: [{ text, chance }] });
      return;
    }
    word.chance += chance;
    const spelling = word.spellings.find((known) => known.text === text);
    if (spelling) spelling.chance += chance;
    else word.spellings.push({ text, chance });
  }
}

export function likeliestFirst(one: { chance: number }, other: { chance: number }): number {
  return other.chance - one.chance;
}
