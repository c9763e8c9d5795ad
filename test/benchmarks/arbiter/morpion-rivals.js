// Five in a row, read without the bot's code.
import { boardIn } from '#protocol/arbiter/table-state';

const STEPS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

function freeCells(rows) {
  return rows.flatMap((row, i) => [...row].flatMap((cell, j) => (cell === '.' ? [[i, j]] : [])));
}

/** For each stretch of five through a free cell that `seat` could still fill, the pieces that it has there. */
function stretches(rows, [i, j], seat) {
  const counts = [];
  for (const [di, dj] of STEPS)
    for (let first = -4; first <= 0; first++) {
      const cells = [0, 1, 2, 3, 4].map((n) => rows[i + (first + n) * di]?.[j + (first + n) * dj]);
      if (cells.every((cell) => cell === '.' || cell === String(seat)))
        counts.push(cells.filter((cell) => cell !== '.').length);
    }
  return counts;
}

export function winningMoves(rows, seat) {
  return freeCells(rows)
    .filter((cell) => stretches(rows, cell, seat).includes(4))
    .map((cell) => cell.join(' '));
}

const ATTACK = [1, 10, 100, 2000, 1e8];
const DEFENCE = [1, 8, 80, 1500, 1e6];

/** Weighs every move by the lines that it builds and spoils. So it wins when it can, and blocks fours and threes. */
export function lookahead(random) {
  return {
    move({ position, seat }) {
      const rows = boardIn(position.view);
      const sum = (cell, who, weights) => stretches(rows, cell, who).reduce((all, n) => all + weights[n], 0);
      const weighed = freeCells(rows).map((cell) => [
        cell,
        sum(cell, seat, ATTACK) + sum(cell, 1 - seat, DEFENCE),
      ]);
      const most = Math.max(...weighed.map(([, weight]) => weight));
      const best = weighed.filter(([, weight]) => weight === most);
      return best[random(best.length)][0].join(' ');
    },
  };
}

/** A random board, of any size and for 2 to 4 seats, with a four somewhere and no five. `right` has the moves that will do. */
export function urgentPosition(random) {
  const [size, seats] = [5 + random(21), 2 + random(3)];
  const seat = random(seats);
  const order = Array.from({ length: seats }, (_, n) => (seat + n) % seats);
  const rows = Array.from({ length: size }, () => Array(size).fill('.'));
  for (let tries = 0; tries < size * size; tries++) {
    const [i, j, who] = [random(size), random(size), random(seats)];
    const counts = rows[i][j] === '.' ? stretches(rows, [i, j], who) : [4];
    if (counts.includes(4)) continue;
    rows[i][j] = String(who);
    if (!counts.includes(3) || random(2) === 0) continue;
    const right = order.map((each) => winningMoves(rows, each)).find((moves) => moves.length > 0);
    return { rows: rows.map((row) => row.join('')), seat, seats, right };
  }
  return urgentPosition(random);
}
