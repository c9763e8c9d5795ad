import type { Game, Random, Seat, Step } from '../../../protocol/arbiter/rules.js';
import { cellOf, moveAt, rowsOf } from './board.js';

const CLOSED = '?';
const REMOVED = '-';

interface Tiles {
  readonly values: readonly (number | typeof REMOVED)[];
  /** The first tile of this turn. */
  readonly open: number | undefined;
  readonly turn: Seat;
  readonly scores: readonly number[];
}

/** Each value goes to a random place among those dealt before it, which is a uniform shuffle. */
function deal(size: number, random: Random): number[] {
  const values: number[] = [];
  for (let dealt = 0; dealt < size * size; dealt++) values.splice(random(dealt + 1), 0, (dealt % size) + 1);
  return values;
}

function openTile(tiles: Tiles, cell: number, size: number): Step<Tiles> {
  const { values, open, turn, scores } = tiles;
  const shown = `shown ${moveAt(cell, size)} ${values[cell]}`;
  if (open === undefined) return { state: { ...tiles, open: cell }, events: [shown] };
  if (values[open] !== values[cell]) {
    return {
      state: { ...tiles, open: undefined, turn: (turn + 1) % scores.length },
      events: [shown, `miss ${turn}`],
    };
  }
  const state = {
    values: values.with(open, REMOVED).with(cell, REMOVED),
    open: undefined,
    turn,
    scores: scores.map((score, seat) => score + Number(seat === turn)),
  };
  return { state, events: [shown, `pair ${turn}`] };
}

/** The one place where the values are hidden. */
function faces({ values, open }: Tiles): (string | number)[] {
  return values.map((value, cell) => (value === REMOVED || cell === open ? value : CLOSED));
}

export const memory: Game<Tiles, 'size'> = {
  name: 'memory',
  seats: { min: 2, max: 16 },
  options: { size: { default: 4, min: 2, max: 8, step: 2 } },
  rules: ({ size }) => ({
    start: (players, random) => ({
      values: deal(size, random),
      open: undefined,
      turn: 0,
      scores: Array(players).fill(0),
    }),
    toMove: ({ values, turn }) => (values.every((value) => value === REMOVED) ? [] : [turn]),
    legal: (tiles) => faces(tiles).flatMap((face, cell) => (face === CLOSED ? moveAt(cell, size) : [])),
    play: (tiles, moves) => openTile(tiles, cellOf(moves.get(tiles.turn) ?? '', size), size),
    view: (tiles) => rowsOf(faces(tiles), size),
    scores: ({ scores }) => scores,
  }),
};
