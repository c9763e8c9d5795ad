// Finds, on the judge's own board, moves that build a shape or fill the board.
import { seededRandom } from '../../../kit/wire.js';
import { type Grid, InARow } from '../model/in-a-row.js';
import { upTo } from '../model/match.js';

export type Cell = readonly [row: number, column: number];

const MOST_TRIES = 5000;

type Choose = (moves: readonly string[]) => string | undefined;

/** It chooses the same on every run, so that a case always holds the same conversation. */
function search(attempt: (pick: Choose) => string[] | undefined): string[] {
  const random = seededRandom(1);
  const pick: Choose = (moves) => moves[random(moves.length || 1)];
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const moves = attempt(pick);
    if (moves) return moves;
  }
  throw new Error('No moves lead there');
}

export function lineFrom([row, column]: Cell, [down, right]: Cell, length: number): Cell[] {
  return upTo(length).map((step) => [row + down * step, column + right * step]);
}

/** Moves by which `seat` takes these cells, the last of them last, and nobody wins before that. */
export function movesToTake(grid: Grid, players: number, seat: number, cells: readonly Cell[]): string[] {
  const shape = cells.map(([row, column]) => row * grid.columns + column);
  return search((pick) => {
    const match = new InARow(players, grid);
    const moves: string[] = [];
    let wanted = shape;
    while (wanted.length > 0) {
      const isOurs = match.turn[0] === seat;
      const quiet = match.legal.filter((move) => !match.wins(move));
      const ready = wanted.length > 1 ? wanted.slice(0, -1) : wanted;
      const takes = (wanted.length > 1 ? quiet : match.legal).filter(
        (move) => isOurs && ready.includes(match.cellFor(move)),
      );
      const spare = quiet.filter((move) => !wanted.includes(match.cellFor(move)));
      const props = spare.filter(
        (move) => grid.gravity && wanted.some((cell) => cell % grid.columns === Number(move)),
      );
      const move = pick(takes) ?? pick([...props, ...props, ...props, pick(spare) ?? ''].filter(Boolean));
      if (move === undefined) return undefined;
      wanted = wanted.filter((cell) => cell !== match.cellFor(move));
      match.play([move]);
      moves.push(move);
    }
    return moves;
  });
}

/** Moves that fill the board. Only the last may win, and it does if `lastWins`. */
export function movesToFill(grid: Grid, players: number, lastWins: boolean): string[] {
  return search((pick) => {
    const match = new InARow(players, grid);
    const moves: string[] = [];
    for (let free = grid.rows * grid.columns; free > 0; free--) {
      const move = pick(match.legal.filter((each) => match.wins(each) === (lastWins && free === 1)));
      if (move === undefined) return undefined;
      match.play([move]);
      moves.push(move);
    }
    return moves;
  });
}
