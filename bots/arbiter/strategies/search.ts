// Alpha-beta search on a grid. It stops after so many positions, not after a time, so a seed repeats a game.
import { type Grid, type Side, WINNING } from './grid.js';
import type { Random } from './strategy.js';

/** Above any estimate. A win scores this plus the cells left free, so that the soonest is best. */
const WON = 2 ** 28;
const UNBOUNDED = 2 * WON;

export interface SearchPlan {
  /** The cells that the side to move may take. */
  playable(grid: Grid): number[];
  /** How many of them are tried in each position. */
  readonly breadth: number;
  /** Each is searched in turn while the positions last. A forced reply does not count as a step. */
  readonly depths: readonly number[];
  readonly positions: number;
  /** Past the depth, a side may still take a cell that is worth this much to it. */
  readonly sharpWorth: number;
}

interface Known {
  readonly depth: number;
  readonly atLeast: number;
  readonly atMost: number;
  readonly cell: number;
}

class Search {
  positions = 0;
  private readonly known = new Map<number, Known>();

  constructor(
    private readonly grid: Grid,
    private readonly plan: SearchPlan,
  ) {}

  get isSpent(): boolean {
    return this.positions > this.plan.positions;
  }

  /** The most promising, for attack or defence, in order. */
  shortlist(cells: readonly number[], side: Side): number[] {
    const { breadth } = this.plan;
    const [own, rival] = [this.grid.worth[side], this.grid.worth[side === 0 ? 1 : 0]];
    const best: number[] = [];
    const merits: number[] = [];
    for (const cell of cells) {
      const merit = 5 * (own[cell] ?? 0) + 4 * (rival[cell] ?? 0);
      let at = best.length;
      if (at === breadth && merit <= (merits[--at] ?? 0)) continue;
      for (; at > 0 && (merits[at - 1] ?? 0) < merit; at--) {
        best[at] = best[at - 1] ?? 0;
        merits[at] = merits[at - 1] ?? 0;
      }
      best[at] = cell;
      merits[at] = merit;
    }
    return best;
  }

  valueOfMove(cell: number, side: Side, depth: number, alpha: number, beta: number): number {
    this.grid.place(cell, side);
    const value = -this.value(side === 0 ? 1 : 0, depth, -beta, -alpha);
    this.grid.takeBack(cell, side);
    return value;
  }

  private value(side: Side, depth: number, alpha: number, beta: number): number {
    const { grid, plan } = this;
    const other = side === 0 ? 1 : 0;
    this.positions++;
    const cells = plan.playable(grid);
    if (cells.length === 0 || this.isSpent) return 0;
    const [own, rival] = [grid.worth[side], grid.worth[other]];
    let [threat, threats, keenest] = [0, 0, 0];
    for (const cell of cells) {
      keenest = Math.max(keenest, own[cell] ?? 0);
      if ((rival[cell] ?? 0) < WINNING) continue;
      threat = cell;
      threats++;
    }
    if (keenest >= WINNING) return WON + grid.freeCells;
    if (threats > 1) return -(WON + grid.freeCells - 1);
    if (threats === 1) return this.valueOfMove(threat, side, depth, alpha, beta);
    if (depth > 0) return this.valueAmong(this.shortlist(cells, side), side, depth, alpha, beta);

    const estimate = grid.prospects[side] - grid.prospects[other];
    if (estimate >= beta || keenest < plan.sharpWorth) return estimate;
    const sharpest = cells.find((cell) => own[cell] === keenest) ?? 0;
    return Math.max(estimate, this.valueOfMove(sharpest, side, 0, Math.max(alpha, estimate), beta));
  }

  private valueAmong(cells: number[], side: Side, depth: number, alpha: number, beta: number): number {
    const known = this.known.get(this.grid.key);
    if (known && known.depth >= Math.min(depth, this.grid.freeCells)) {
      if (known.atLeast >= beta || known.atLeast === known.atMost) return known.atLeast;
      if (known.atMost <= alpha) return known.atMost;
    }
    let [best, bestCell] = [-UNBOUNDED, 0];
    for (const cell of known ? firstIn(cells, known.cell) : cells) {
      const value = this.valueOfMove(cell, side, depth - 1, Math.max(alpha, best), beta);
      if (value > best) [best, bestCell] = [value, cell];
      if (best >= beta) break;
    }
    const [atLeast, atMost] = [best > alpha ? best : -UNBOUNDED, best < beta ? best : UNBOUNDED];
    this.known.set(this.grid.key, { depth, atLeast, atMost, cell: bestCell });
    return best;
  }
}

function firstIn(cells: readonly number[], first: number): number[] {
  return [first, ...cells.filter((cell) => cell !== first)];
}

export function shuffled(cells: readonly number[], random: Random): number[] {
  const order: number[] = [];
  for (const cell of cells) order.splice(random(order.length + 1), 0, cell);
  return order;
}

/** The cell for side 0 to take. `random` settles ties. */
export function bestCell(grid: Grid, plan: SearchPlan, random: Random): number | undefined {
  const search = new Search(grid, plan);
  const playable = shuffled(plan.playable(grid), random);
  const fills = (side: Side): number | undefined =>
    playable.find((cell) => grid.worthOf(cell, side) >= WINNING);
  const forced = fills(0) ?? fills(1);
  if (forced !== undefined) return forced;

  let cells = search.shortlist(playable, 0);
  for (const depth of plan.depths) {
    let best = -UNBOUNDED;
    for (const cell of cells) {
      const value = search.valueOfMove(cell, 0, depth - 1, best, UNBOUNDED);
      if (search.isSpent) return cells[0];
      if (value > best) [best, cells] = [value, firstIn(cells, cell)];
    }
    if (Math.abs(best) >= WON) break;
  }
  return cells[0];
}
