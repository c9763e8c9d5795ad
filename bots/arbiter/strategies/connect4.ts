import { Grid, readBoard, WINNING } from './grid.js';
import { bestCell } from './search.js';
import type { Strategy } from './strategy.js';

const WEIGHTS = [0, 1, 5, WINNING + 30];
const POSITIONS = 100_000;
/** With so few free cells, it goes straight for the end of the game. */
const ENDGAME_CELLS = 20;

function lowestFreeCells({ isFree, width }: Grid): number[] {
  const cells: number[] = [];
  for (let bottom = isFree.length - width; bottom < isFree.length; bottom++) {
    let cell = bottom;
    while (cell >= 0 && !isFree[cell]) cell -= width;
    if (cell >= 0) cells.push(cell);
  }
  return cells;
}

export const searchColumns: Strategy = (random) => ({
  move({ position, seat }) {
    const board = readBoard(position.view);
    if (!board) return undefined;
    const grid = new Grid(board, [seat, 1 - seat], WEIGHTS);
    const { freeCells, width } = grid;
    const steps = Array.from({ length: freeCells }, (_, step) => step + 1);
    const depths = freeCells <= ENDGAME_CELLS ? [4, freeCells] : steps;
    const plan = {
      playable: lowestFreeCells,
      breadth: width,
      depths,
      positions: POSITIONS,
      sharpWorth: WINNING,
    };
    const cell = bestCell(grid, plan, random);
    return cell === undefined ? undefined : String(cell % width);
  },
});
