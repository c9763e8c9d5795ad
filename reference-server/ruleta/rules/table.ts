import type { Figures } from '../../../protocol/ruleta/figures.js';
import { type Board, callLetter, isRightGuess, newBoard, type Phrase } from './board.js';
import type { Letter } from './letters.js';

export interface Seat {
  readonly name: string;
  readonly points: number;
}

/** A group game. */
export interface Table {
  readonly board: Board;
  /** In the order of their turns. */
  readonly seats: readonly Seat[];
  /** The index of the seat whose turn it is. */
  readonly turn: number;
}

export interface Refusal {
  readonly refusal: 'notYourTurn' | 'cannotAffordVowel';
}

export interface LetterPlayed {
  readonly table: Table;
  readonly letter: Letter;
  readonly exists: boolean;
  /** The mover, with the points that the move leaves. */
  readonly mover: Seat;
}

export interface Ending {
  readonly solved: boolean;
  readonly seats: readonly Seat[];
  readonly winners: readonly string[];
}

export function newTable(phrase: Phrase, names: readonly string[]): Table {
  return { board: newBoard(phrase), seats: names.map((name) => ({ name, points: 0 })), turn: 0 };
}

export function onTurn(table: Table): Seat {
  const seat = table.seats[table.turn];
  if (!seat) throw new Error('The table is empty');
  return seat;
}

/** The turn stays with whoever reveals something, so a repeated letter loses it. */
export function playLetter(
  table: Table,
  name: string,
  letter: Letter,
  figures: Figures,
): LetterPlayed | Refusal {
  const seat = onTurn(table);
  const isVowel = letter.kind === 'vowel';
  if (seat.name !== name) return { refusal: 'notYourTurn' };
  if (isVowel && seat.points < figures.vowelCost) return { refusal: 'cannotAffordVowel' };

  const { board, occurrences, revealed } = callLetter(table.board, letter);
  const gain = isVowel ? -figures.vowelCost : revealed * figures.consonantPoints;
  const mover = { name, points: seat.points + gain };
  const turn = revealed > 0 ? table.turn : (table.turn + 1) % table.seats.length;
  return {
    table: { board, seats: table.seats.with(table.turn, mover), turn },
    letter,
    exists: occurrences > 0,
    mover,
  };
}

/** Right or wrong, it ends the game. A wrong guess costs all its player's points, and the win. */
export function solve(table: Table, name: string, guess: string): Ending | Refusal {
  if (onTurn(table).name !== name) return { refusal: 'notYourTurn' };
  if (isRightGuess(guess, table.board.phrase)) return { solved: true, seats: table.seats, winners: [name] };

  const others = table.seats.filter((seat) => seat.name !== name);
  const best = Math.max(...others.map((seat) => seat.points));
  const winners = others.filter((seat) => seat.points === best).map((seat) => seat.name);
  return { solved: false, seats: table.seats.with(table.turn, { name, points: 0 }), winners };
}

/** The turn stays where it was, unless it was the leaver's. Nothing is left once the last player goes. */
export function leave(table: Table, name: string): Table | undefined {
  const index = table.seats.findIndex((seat) => seat.name === name);
  if (index === -1) return table;
  const seats = table.seats.toSpliced(index, 1);
  if (seats.length === 0) return undefined;
  return {
    board: table.board,
    seats,
    turn: (index < table.turn ? table.turn - 1 : table.turn) % seats.length,
  };
}
