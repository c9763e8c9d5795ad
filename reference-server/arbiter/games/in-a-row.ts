// Connect Four and five in a row are one game, with another way to choose a cell.
import type { Game, Rules, Seat } from '../../../protocol/arbiter/rules.js';
import { cellOf, moveAt, rowsOf } from './board.js';

const FREE = '.';
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;

type Cells = readonly (Seat | typeof FREE)[];

interface Grid {
  readonly cells: Cells;
  /** Those still playing, with the one on turn first. */
  readonly order: readonly Seat[];
  readonly scores: readonly number[];
}

interface Variant {
  readonly height: number;
  readonly width: number;
  readonly toWin: number;
  legal(cells: Cells): string[];
  cellFor(move: string, cells: Cells): number;
}

function completesLine(cells: Cells, cell: number, { width, toWin }: Variant): boolean {
  const [row, column] = [Math.floor(cell / width), cell % width];
  const run = (down: number, right: number): number => {
    for (let steps = 1; ; steps++) {
      const x = column + steps * right;
      if (x < 0 || x >= width || cells[(row + steps * down) * width + x] !== cells[cell]) return steps - 1;
    }
  };
  return DIRECTIONS.some(([down, right]) => 1 + run(down, right) + run(-down, -right) >= toWin);
}

function inARow(variant: Variant): Rules<Grid> {
  return {
    start: (players) => ({
      cells: Array(variant.height * variant.width).fill(FREE),
      order: [...Array(players).keys()],
      scores: Array(players).fill(0),
    }),
    toMove: ({ cells, order, scores }) =>
      scores.includes(1) || !cells.includes(FREE) ? [] : order.slice(0, 1),
    legal: ({ cells }) => variant.legal(cells),
    play(grid, moves) {
      const [seat = 0, ...others] = grid.order;
      const cell = variant.cellFor(moves.get(seat) ?? '', grid.cells);
      const cells = grid.cells.with(cell, seat);
      const scores = completesLine(cells, cell, variant) ? grid.scores.with(seat, 1) : grid.scores;
      return { state: { cells, order: [...others, seat], scores } };
    },
    view: ({ cells }) => rowsOf(cells, variant.width),
    scores: ({ scores }) => scores,
  };
}

const COLUMNS = 7;

export const connect4: Game<Grid> = {
  name: 'connect4',
  seats: { min: 2, max: 2 },
  rules: () =>
    inARow({
      height: 6,
      width: COLUMNS,
      toWin: 4,
      legal: (cells) =>
        cells.slice(0, COLUMNS).flatMap((top, column) => (top === FREE ? String(column) : [])),
      cellFor: (move, cells) =>
        cells.findLastIndex((held, cell) => held === FREE && cell % COLUMNS === Number(move)),
    }),
};

export const morpion: Game<Grid, 'size'> = {
  name: 'morpion',
  seats: { min: 2, max: 8 },
  options: { size: { default: 15, min: 5, max: 25 } },
  rules: ({ size }) => ({
    ...inARow({
      height: size,
      width: size,
      toWin: 5,
      legal: (cells) => cells.flatMap((held, cell) => (held === FREE ? moveAt(cell, size) : [])),
      cellFor: (move) => cellOf(move, size),
    }),
    join({ cells, order, scores }, seat) {
      const afterHighest = order.indexOf(Math.max(...order)) + 1;
      return { state: { cells, order: order.toSpliced(afterHighest, 0, seat), scores: [...scores, 0] } };
    },
    leave: (grid, seat) => ({ state: { ...grid, order: grid.order.filter((other) => other !== seat) } }),
  }),
};
