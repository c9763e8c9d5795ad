import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { placeOf } from './alphabet.js';

const QUOTE = 0x22;

/** Words of one length: the `letterSet` of each, and where it starts in the dictionary's text. */
export interface Shelf {
  readonly letterSets: Int32Array;
  readonly starts: Int32Array;
}

type Pile = Record<keyof Shelf, number[]>;

const EMPTY: Shelf = { letterSets: new Int32Array(), starts: new Int32Array() };

/**
 * Some 636,000 Spanish word forms, unranked and without accents. They stay in the text of their JSON file,
 * because making a string of each would take most of the time allowed for loading.
 */
export class Dictionary {
  readonly text = readFileSync(createRequire(import.meta.url).resolve('an-array-of-spanish-words'), 'utf8');
  private readonly shelves = shelve(this.text);

  shelf(length: number): Shelf {
    return this.shelves[length] ?? EMPTY;
  }
}

function shelve(text: string): Shelf[] {
  const piles: Pile[] = [];
  for (let start = text.indexOf('"') + 1; start > 0; ) {
    const end = pileUp(text, start, piles);
    start = text.indexOf('"', end + 1) + 1;
  }
  return piles.map((pile) => ({
    letterSets: new Int32Array(pile.letterSets),
    starts: new Int32Array(pile.starts),
  }));
}

/** Files the word that begins at `start`, and returns where it ends. */
function pileUp(text: string, start: number, piles: Pile[]): number {
  let end = start;
  let letters = 0;
  for (; end < text.length && text.charCodeAt(end) !== QUOTE; end++)
    letters |= 1 << placeOf(text.charCodeAt(end));
  const pile = piles[end - start] ?? { letterSets: [], starts: [] };
  piles[end - start] = pile;
  pile.letterSets.push(letters);
  pile.starts.push(start);
  return end;
}
