import { type Board, FREE, Grid, readBoard, WINNING } from './grid.js';
import { bestCell, type SearchPlan, shuffled } from './search.js';
import type { Random, Strategy } from './strategy.js';

const THREE = 100;
const WEIGHTS = [1, 4, 20, THREE, WINNING + 120];

function freeCellsOf({ isFree }: Grid): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < isFree.length; cell++) if (isFree[cell]) cells.push(cell);
  return cells;
}

const PLAN: SearchPlan = {
  playable: freeCellsOf,
  breadth: 10,
  depths: [1, 2, 3, 4, 5, 6, 7, 8],
  positions: 8000,
  sharpWorth: 2 * THREE,
};

/** With several rivals it looks one move ahead. The sooner a rival moves, the more their threats count. */
function amongMany(
  board: Board,
  seat: number,
  rivals: readonly number[],
  random: Random,
): number | undefined {
  const grids = rivals.map((rival) => new Grid(board, [seat, rival], WEIGHTS));
  const [next] = grids;
  if (!next) return undefined;
  const cells = shuffled(freeCellsOf(next), random);
  const urgent = [
    cells.find((cell) => next.worthOf(cell, 0) >= WINNING),
    ...grids.map((grid) => cells.find((cell) => grid.worthOf(cell, 1) >= WINNING)),
  ];
  const merit = (cell: number): number =>
    grids.reduce((sum, grid, place) => sum + grid.worthOf(cell, 1) / (place + 2), next.worthOf(cell, 0));
  return urgent.find((cell) => cell !== undefined) ?? cells.sort((a, b) => merit(b) - merit(a))[0];
}

export const searchThreats: Strategy = (random) => ({
  move({ position, seat, players }) {
    const board = readBoard(position.view);
    if (!board) return undefined;
    const { cells, width } = board;
    if (cells.every((cell) => cell === FREE)) return `${Math.floor(cells.length / width / 2)} ${width >> 1}`;
    const seats = [...players.keys()].sort((a, b) => a - b);
    const rivals = [...seats.filter((other) => other > seat), ...seats.filter((other) => other < seat)];
    const [rival, another] = rivals;
    const cell =
      rival !== undefined && another === undefined
        ? bestCell(new Grid(board, [seat, rival], WEIGHTS), PLAN, random)
        : amongMany(board, seat, rivals, random);
    return cell === undefined ? undefined : `${Math.floor(cell / width)} ${cell % width}`;
  },
});
