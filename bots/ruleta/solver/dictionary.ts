import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { placeOf } from './alphabet.js';

const QUOTE = 0x22;

/** Words of one length: the `letterSet` of each, and where it starts in the dictionary's text. */
interface WordsOfLength {
  readonly letterSets: Int32Array;
  readonly starts: Int32Array;
}

type Growing = Record<keyof WordsOfLength, number[]>;

const EMPTY: WordsOfLength = { letterSets: new Int32Array(), starts: new Int32Array() };

/**
 * Some 636,000 Spanish word forms, unranked and without accents. They stay in the text of their JSON file,
 * because making a string of each would take most of the time allowed for loading.
 */
export class Dictionary {
  readonly text = readFileSync(createRequire(import.meta.url).resolve('an-array-of-spanish-words'), 'utf8');
  private readonly byLength = groupByLength(this.text);

  ofLength(length: number): WordsOfLength {
    return this.byLength[length] ?? EMPTY;
  }
}

function groupByLength(text: string): WordsOfLength[] {
  const groups: Growing[] = [];
  for (let start = text.indexOf('"') + 1; start > 0; ) {
    const end = pileUp(text, start, groups);
    start = text.indexOf('"', end + 1) + 1;
  }
  return groups.map((group) => ({
    letterSets: new Int32Array(group.letterSets),
    starts: new Int32Array(group.starts),
  }));
}

/** Files the word that begins at `start`, and returns where it ends. */
function pileUp(text: string, start: number, groups: Growing[]): number {
  let end = start;
  let letters = 0;
  for (; end < text.length && text.charCodeAt(end) !== QUOTE; end++)
    letters |= 1 << placeOf(text.charCodeAt(end));
  const group = groups[end - start] ?? { letterSets: [], starts: [] };
  groups[end - start] = group;
  group.letterSets.push(letters);
  group.starts.push(start);
  return end;
}
