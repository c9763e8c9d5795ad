// A board on which two sides race to fill a window: so many cells in a row, a column or a diagonal.

import { boardIn } from '../../../protocol/arbiter/table-state.js';
import { seededRandom } from '../../../protocol/random.js';

export const FREE = '.';
/** The worth of a cell that fills a window. All the lesser windows through a cell add up to less. */
export const WINNING = 2 ** 20;
const LONGEST_SIDE = 25;
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;

/** 0 is the bot. */
export type Side = 0 | 1;

export interface Board {
  /** Row after row. */
  readonly cells: readonly string[];
  readonly width: number;
}

export function readBoard(view: readonly string[]): Board | undefined {
  const rows = boardIn(view);
  const width = rows[0]?.length ?? 0;
  const isSound =
    width > 0 && Math.max(width, rows.length) <= LONGEST_SIDE && rows.every((row) => row.length === width);
  return isSound ? { cells: rows.flat(), width } : undefined;
}

function windowsOf({ cells, width }: Board, length: number): number[][] {
  return cells.flatMap((_, start) =>
    DIRECTIONS.flatMap(([down, right]) => {
      const window = Array.from({ length }, (_, step) => start + step * (down * width + right));
      const lastColumn = (start % width) + (length - 1) * right;
      return lastColumn >= 0 && lastColumn < width && (window.at(-1) ?? 0) < cells.length ? [window] : [];
    }),
  );
}

const random = seededRandom('grid');
/** One for each side in each cell. They have 43 bits, so that the sum for a full board is still exact. */
const KEYS: number[] = [];

export class Grid {
  readonly width: number;
  readonly isFree: Uint8Array;
  /** For each side, what each cell is worth: the sum over the windows through it that the side can still fill. */
  readonly worth: readonly [Int32Array, Int32Array];
  /** For each side, the sum over all those windows. */
  readonly prospects: [number, number] = [0, 0];
  /** Tells positions apart. */
  key = 0;
  freeCells: number;
  private readonly windows: readonly (readonly number[])[];
  private readonly windowsAt: number[][];
  private readonly held: readonly [Uint8Array, Uint8Array];

  /**
   * `weights` has the worth of a window by the pieces in it, from none to all but one.
   * The pieces of anyone but the two `seats` are obstacles.
   */
  constructor(
    board: Board,
    seats: readonly [number, number],
    private readonly weights: readonly number[],
  ) {
    const { cells } = board;
    const sides = cells.map((cell) => seats.map(String).indexOf(cell));
    while (KEYS.length < 2 * cells.length) KEYS.push(random(2 ** 21) * 2 ** 22 + random(2 ** 22));
    this.width = board.width;
    this.windows = windowsOf(board, weights.length).filter((window) =>
      window.every((cell) => cells[cell] === FREE || sides[cell] !== -1),
    );
    this.windowsAt = cells.map(() => []);
    this.held = [new Uint8Array(this.windows.length), new Uint8Array(this.windows.length)];
    this.worth = [new Int32Array(cells.length), new Int32Array(cells.length)];
    for (const [index, window] of this.windows.entries()) {
      for (const cell of window) this.windowsAt[cell]?.push(index);
      for (const side of [0, 1] as const) this.revalue(index, side, 0, weights[0] ?? 0);
    }
    this.isFree = Uint8Array.from(cells, (cell) => Number(cell === FREE));
    for (const [cell, side] of sides.entries()) if (side === 0 || side === 1) this.count(cell, side, 1);
    this.freeCells = cells.filter((cell) => cell === FREE).length;
  }

  worthOf(cell: number, side: Side): number {
    return this.worth[side][cell] ?? 0;
  }

  place(cell: number, side: Side): void {
    this.isFree[cell] = 0;
    this.freeCells--;
    this.count(cell, side, 1);
  }

  takeBack(cell: number, side: Side): void {
    this.isFree[cell] = 1;
    this.freeCells++;
    this.count(cell, side, -1);
  }

  private count(cell: number, side: Side, change: 1 | -1): void {
    const { weights } = this;
    const other = side === 0 ? 1 : 0;
    const own = this.held[side];
    this.key += change * (KEYS[2 * cell + side] ?? 0);
    for (const window of this.windowsAt[cell] ?? []) {
      const before = own[window] ?? 0;
      const rivals = this.held[other][window] ?? 0;
      own[window] = before + change;
      if (rivals === 0) this.revalue(window, side, weights[before] ?? 0, weights[before + change] ?? 0);
      if (before === 0) this.revalue(window, other, weights[rivals] ?? 0, 0);
      else if (before + change === 0) this.revalue(window, other, 0, weights[rivals] ?? 0);
    }
  }

  private revalue(window: number, side: Side, from: number, to: number): void {
    const worth = this.worth[side];
    // A window that lacks one piece is a threat, which the search deals with. It must not swamp the estimate.
    this.prospects[side] += (to & (WINNING - 1)) - (from & (WINNING - 1));
    for (const cell of this.windows[window] ?? []) worth[cell] = (worth[cell] ?? 0) + to - from;
  }
}
