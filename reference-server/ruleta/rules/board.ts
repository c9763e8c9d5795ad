import { type Letter, letterOf, readingsOf } from './letters.js';

const HOLE = '-';

/** A phrase, prepared once for all the games that use it. */
export interface Phrase {
  readonly text: string;
  /** Where each letter stands in the text. */
  readonly places: ReadonlyMap<string, readonly number[]>;
  readonly hidden: string;
  readonly readings: readonly string[];
}

export interface Board {
  readonly phrase: Phrase;
  /** The letters called so far. */
  readonly called: string;
  /** All of the phrase that a player may see. */
  readonly panel: string;
}

interface Call {
  readonly board: Board;
  readonly occurrences: number;
  /** The occurrences that were hidden until now: none, for a repeated letter. */
  readonly revealed: number;
}

export function phraseOf(proverb: string): Phrase {
  // A hyphen would look like a hole, so it is shown as a dash.
  const text = proverb.normalize('NFC').replaceAll(HOLE, '–');
  const places = new Map<string, number[]>();
  const hidden = text.replace(/./g, (character, place: number) => {
    const letter = letterOf(character)?.value;
    if (letter === undefined) return character;
    places.set(letter, [...(places.get(letter) ?? []), place]);
    return HOLE;
  });
  return { text, places, hidden, readings: readingsOf(text) };
}

export function isRightGuess(guess: string, { readings }: Phrase): boolean {
  return readingsOf(guess).some((reading, way) => reading === readings[way]);
}

export function newBoard(phrase: Phrase): Board {
  return { phrase, called: '', panel: phrase.hidden };
}

export function callLetter(board: Board, letter: Letter): Call {
  const { phrase, called } = board;
  const places = phrase.places.get(letter.value) ?? [];
  const occurrences = places.length;
  if (called.includes(letter.value)) return { board, occurrences, revealed: 0 };
  const reveal = (panel: string, place: number): string =>
    panel.slice(0, place) + phrase.text[place] + panel.slice(place + 1);
  const panel = places.reduce(reveal, board.panel);
  return { board: { phrase, called: called + letter.value, panel }, occurrences, revealed: occurrences };
}
