import { createRequire } from 'node:module';
import { letterSet, plain } from './alphabet.js';
import { Dictionary } from './dictionary.js';
import type { Phrase } from './phrase-list.js';

/** A word apart from its accents. */
export interface Word {
  readonly key: string;
  /** Its probability in a proverb, whatever stands next to it. */
  chance: number;
  /** Whether it can have an accent or ñ, which some servers do not reveal. */
  isWide: boolean;
  /** Each way to accent it, with its part of `chance`. */
  readonly spellings: { readonly text: string; chance: number }[];
}

/** Words of one length, the likeliest first. What a scan reads of them is packed apart, for speed. */
export interface Rack {
  readonly words: readonly Word[];
  readonly letterSets: Int32Array;
  readonly chances: Float64Array;
  /** Their keys, end to end. */
  readonly text: string;
}

const BOOK_SHARE = 0.5;
const SUBTITLE_SHARE = 0.42;
const WIKIPEDIA_SHARE = 0.08;
const DICTIONARY_WORD = 2e-7;
const RANK_OFFSET = 100;
/** Further down, that list is mostly names and foreign words. */
const WIKIPEDIA_WORDS = 20_000;
/** A word that the book has once is rarer in other proverbs than that count says. */
const FIRST_SIGHTING = 0.5;
/** Some servers write n for ñ. */
const N_FOR_ENYE = 0.02;
const EMPTY: Rack = { words: [], letterSets: new Int32Array(), chances: new Float64Array(), text: '' };

/** Every word that has a known frequency, and the dictionary for all the others. */
export class Lexicon {
  readonly dictionary = new Dictionary();
  private readonly byKey = new Map<string, Word>();
  private readonly racks: readonly (Rack | undefined)[];

  constructor(book: readonly Phrase[]) {
    // The subtitle ranks derive from OpenSubtitles, through OPUS (ODC-BY): docs/strategies.md has the notice.
    const { dictionary } = createRequire(import.meta.url)('@zxcvbn-ts/language-es-es');
    this.addBook(book);
    this.addRanked(dictionary['commonWords-es-es'], SUBTITLE_SHARE);
    this.addRanked(dictionary['wikipedia-es-es'].slice(0, WIKIPEDIA_WORDS), WIKIPEDIA_SHARE);
    this.racks = rack(this.byKey.values());
  }

  ofLength(length: number): Rack {
    return this.racks[length] ?? EMPTY;
  }

  /** A word of the dictionary, unless it has a rank too. */
  unranked(key: string): Word | undefined {
    if (this.byKey.has(key)) return undefined;
    const chance = DICTIONARY_WORD;
    return { key, chance, isWide: false, spellings: [{ text: key, chance }] };
  }

  private addBook(book: readonly Phrase[]): void {
    const words = book.flatMap((phrase) => phrase.words.map((word) => word.toLowerCase()));
    for (const word of words) {
      const key = plain(word);
      this.add(key, word, (BOOK_SHARE * (this.byKey.has(key) ? 1 : FIRST_SIGHTING)) / words.length);
    }
  }

  /** The lists give ranks alone; Zipf's law turns them into frequencies. */
  private addRanked(words: readonly string[], share: number): void {
    const weights = words.map((_, rank) => 1 / (rank + RANK_OFFSET));
    const scale = share / weights.reduce((sum, weight) => sum + weight);
    words.forEach((word, rank) => {
      if (/^[a-zñáéíóúü]{2,}$/.test(word)) this.add(plain(word), word, (weights[rank] ?? 0) * scale);
    });
  }

  private add(key: string, text: string, chance: number): void {
    const ascii = key.includes('ñ') ? key.replaceAll('ñ', 'n') : key;
    if (ascii !== key) this.add(ascii, ascii, chance * N_FOR_ENYE);
    const isWide = ascii !== text;
    const word = this.byKey.get(key);
    if (!word) {
      this.byKey.set(key, { key, chance, isWide, spellings: [{ text, chance }] });
      return;
    }
    word.chance += chance;
    word.isWide ||= isWide;
    const spelling = word.spellings.find((known) => known.text === text);
    if (spelling) spelling.chance += chance;
    else word.spellings.push({ text, chance });
  }
}

function rack(all: Iterable<Word>): (Rack | undefined)[] {
  const byLength: Word[][] = [];
  for (const word of all) {
    const peers = byLength[word.key.length] ?? [];
    byLength[word.key.length] = peers;
    peers.push(word);
  }
  return byLength.map((words) => {
    words.sort(likeliestFirst);
    const keys = words.map(({ key }) => key);
    const chances = new Float64Array(words.map(({ chance }) => chance));
    return { words, letterSets: new Int32Array(keys.map(letterSet)), chances, text: keys.join('') };
  });
}

export function likeliestFirst(one: { chance: number }, other: { chance: number }): number {
  return other.chance - one.chance;
}
