import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { placeOf } from './alphabet.js';

const QUOTE = 0x22;
const TABLE_SIZE = 1 << 21;

/** Words of one length: the letters of each, and where it starts in the file. */
export interface Shelf {
  readonly letterSets: number[];
  readonly starts: number[];
}

/**
 * Some 636,000 Spanish word forms, unranked and without accents. They stay in the text of their file,
 * because making a string of each would take most of the time allowed for loading.
 */
export class Dictionary {
  private readonly text: string;
  private readonly shelves: Shelf[] = [];
  /** An open-addressed hash table of the words' starts. */
  private readonly table = new Int32Array(TABLE_SIZE);

  constructor() {
    this.text = readFileSync(createRequire(import.meta.url).resolve('an-array-of-spanish-words'), 'utf8');
    let start = this.text.indexOf('"') + 1;
    while (start > 0) start = this.text.indexOf('"', this.shelve(start) + 1) + 1;
  }

  shelf(length: number): Shelf | undefined {
    return this.shelves[length];
  }

  wordAt(start: number, length: number): string {
    return this.text.slice(start, start + length);
  }

  has(word: string): boolean {
    let hash = 0;
    for (let at = 0; at < word.length; at++) hash = mix(hash, word.charCodeAt(at));
    for (let cell = hash >>> 11; this.table[cell]; cell = (cell + 1) % TABLE_SIZE) {
      const start = this.table[cell] ?? 0;
      if (this.text.charCodeAt(start + word.length) === QUOTE && this.text.startsWith(word, start))
        return true;
    }
    return false;
  }

  /** Files the word that begins at `start`, and returns where it ends. */
  private shelve(start: number): number {
    const { text, table } = this;
    let [end, letters, hash] = [start, 0, 0];
    for (; end < text.length && text.charCodeAt(end) !== QUOTE; end++) {
      letters |= 1 << placeOf(text.charCodeAt(end));
      hash = mix(hash, text.charCodeAt(end));
    }
    let cell = hash >>> 11;
    while (table[cell]) cell = (cell + 1) % TABLE_SIZE;
    table[cell] = start;
    const shelf = this.shelves[end - start] ?? { letterSets: [], starts: [] };
    this.shelves[end - start] = shelf;
    shelf.letterSets.push(letters);
    shelf.starts.push(start);
    return end;
  }
}

function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x9e3779b1) ^ (hash >>> 15);
}
