import type { Puzzle } from '../../../protocol/ruleta/client/guesser.js';
import { letterSet } from './alphabet.js';

/** A longer panel is no proverb, and is read as having no words. */
const MOST_CELLS = 1000;

/** The place of one word: a run of letters and holes. */
export interface Slot {
  readonly start: number;
  /** In lower case. */
  readonly cells: string;
  /** The letters that it shows, as a `letterSet`. */
  readonly shown: number;
  readonly opensSentence: boolean;
  readonly precedesPause: boolean;
  readonly isLast: boolean;
}

/** A puzzle cut into words. */
export interface Board extends Puzzle {
  readonly slots: readonly Slot[];
  /** The plain letters and ñ that were tried, as a `letterSet`. */
  readonly asked: number;
}

export function readBoard({ panel, tried }: Puzzle): Board {
  const runs = panel.length > MOST_CELLS ? [] : [...panel.matchAll(/[_A-Za-zÀ-ÖØ-öø-ÿ]+/g)];
  const slots = runs.map(({ 0: run, index: start }, place): Slot => {
    const previous = runs[place - 1];
    const before = panel.slice(previous ? previous.index + previous[0].length : 0, start);
    const after = panel.slice(start + run.length, runs[place + 1]?.index);
    const isLast = place === runs.length - 1;
    return {
      start,
      cells: run.toLowerCase(),
      shown: letterSet(run),
      opensSentence: place === 0 || /[.?!]/.test(before),
      precedesPause: !isLast && /[,;:.?!]/.test(after),
      isLast,
    };
  });
  const asked = letterSet([...tried].filter((letter) => /^[a-zñ]$/.test(letter)).join(''));
  return { panel, tried, slots, asked };
}
