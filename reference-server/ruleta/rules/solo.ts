import type { Figures } from '../../../protocol/ruleta/figures.js';
import { type Board, callLetter, isRightGuess, newBoard, type Phrase } from './board.js';
import type { Letter } from './letters.js';

export interface SoloGame {
  readonly board: Board;
  /** Every accepted letter is one, repeated or not. RESOLVER is not. */
  readonly attempts: number;
}

export function newSoloGame(phrase: Phrase): SoloGame {
  return { board: newBoard(phrase), attempts: 0 };
}

export function playSoloLetter(game: SoloGame, letter: Letter): { game: SoloGame; exists: boolean } {
  const { board, occurrences } = callLetter(game.board, letter);
  return { game: { board, attempts: game.attempts + 1 }, exists: occurrences > 0 };
}

export function solveSolo(game: SoloGame, guess: string, figures: Figures): { won: boolean; points: number } {
  const won = isRightGuess(guess, game.board.phrase);
  const band = figures.scoreBands.find(({ upTo }) => game.attempts <= upTo);
  return { won, points: won && band ? band.points : 0 };
}
