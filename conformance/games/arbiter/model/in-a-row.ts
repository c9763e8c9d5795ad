import { cellsOf, Match, type Outcome, rowsOf, upTo } from './match.js';

export const DIRECTIONS = { row: [0, 1], column: [1, 0], falling: [1, 1], rising: [-1, 1] } as const;
const FREE = '.';

export interface Grid {
  readonly rows: number;
  readonly columns: number;
  /** So many in a line win. */
  readonly line: number;
  /** A move names a column, and the piece falls. */
  readonly gravity: boolean;
}

export class InARow extends Match {
  readonly moves: readonly string[];
  private readonly cells: string[];

  constructor(
    players: number,
    readonly grid: Grid,
  ) {
    super(players);
    this.moves = grid.gravity ? upTo(grid.columns).map(String) : cellsOf(grid.columns);
    this.cells = upTo(grid.rows * grid.columns).map(() => FREE);
  }

  isLegal(move: string): boolean {
    return this.cells[this.cellFor(move)] === FREE;
  }

  view(): string[] {
    return rowsOf(this.cells, this.grid.columns);
  }

  /** Whether this legal move would win for the player on turn. */
  wins(move: string): boolean {
    const { columns, line } = this.grid;
    const cell = this.cellFor(move);
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    const run = (down: number, right: number): number => {
      let length = 0;
      while (this.at(row + down * (length + 1), column + right * (length + 1)) === `${this.mover}`) length++;
      return length;
    };
    return Object.values(DIRECTIONS).some(
      ([down, right]) => 1 + run(down, right) + run(-down, -right) >= line,
    );
  }

  play([move = '']: readonly string[]): Outcome {
    const won = this.wins(move);
    this.cells[this.cellFor(move)] = `${this.mover}`;
    if (won) this.score(this.mover);
    if (won || !this.cells.includes(FREE)) this.turn = [];
    else this.passTurn();
    if (won) return { ending: 'game.win', scores: 'game.result' };
    return { ending: (got) => (got?.[1] === 'win' ? 'game.win' : 'game.draw') };
  }

  private at(row: number, column: number): string | undefined {
    return column >= 0 && column < this.grid.columns
      ? this.cells[row * this.grid.columns + column]
      : undefined;
  }

  /** Where the piece would land, counting row by row; or -1. */
  cellFor(move: string): number {
    const at = this.moves.indexOf(move);
    if (at < 0 || !this.grid.gravity) return at;
    return this.cells.findLastIndex((cell, index) => index % this.grid.columns === at && cell === FREE);
  }
}
