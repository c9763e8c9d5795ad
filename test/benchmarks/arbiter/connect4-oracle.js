// Connect Four by exhaustive search. It shares nothing with the bot: a position is seven strings, bottom first.
const ROWS = 6;
const STEPS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

const openColumns = (columns) => [...columns.keys()].filter((x) => columns[x].length < ROWS);
const dropped = (columns, x, seat) => columns.with(x, columns[x] + seat);

function wins(columns, x, seat) {
  const y = columns[x].length;
  const run = (dx, dy, n = 1) =>
    columns[x + n * dx]?.[y + n * dy] === String(seat) ? run(dx, dy, n + 1) : n - 1;
  return STEPS.some(([dx, dy]) => run(dx, dy) + run(-dx, -dy) >= 3);
}

/** Each open column's result for `seat` with best play: 1, 0 or -1. */
export function resultsOf(start, onTurn) {
  const solved = new Map();
  const after = (columns, x, seat) =>
    wins(columns, x, seat) ? 1 : 0 - best(dropped(columns, x, seat), 1 - seat);
  function best(columns, seat) {
    const open = openColumns(columns);
    if (open.length === 0) return 0;
    if (open.some((x) => wins(columns, x, seat))) return 1;
    const key = columns.join();
    if (!solved.has(key))
      solved.set(
        key,
        open.reduce((most, x) => (most === 1 ? 1 : Math.max(most, after(columns, x, seat))), -1),
      );
    return solved.get(key);
  }
  return new Map(openColumns(start).map((x) => [x, after(start, x, onTurn)]));
}

/** A position from random play in which nobody can win at once, and in which some moves are worse than others. */
export function endgame(freeCells, random) {
  for (;;) {
    let [columns, seat] = [Array(7).fill(''), 0];
    while (42 - columns.join('').length > freeCells) {
      const quiet = openColumns(columns).filter((x) => !wins(columns, x, seat));
      if (quiet.length === 0) break;
      [columns, seat] = [dropped(columns, quiet[random(quiet.length)], seat), 1 - seat];
    }
    if (openColumns(columns).some((x) => wins(columns, x, 0) || wins(columns, x, 1))) continue;
    const results = resultsOf(columns, seat);
    if (new Set(results.values()).size === 1) continue;
    const rows = Array.from({ length: ROWS }, (_, i) =>
      columns.map((column) => column[ROWS - 1 - i] ?? '.').join(''),
    );
    return { rows, seat, results };
  }
}
