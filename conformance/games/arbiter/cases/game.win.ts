import type { Text } from '../../../kit/engine.js';
import { type ArbiterCase, checksAt } from '../bench.js';
import { DIRECTIONS } from '../model/in-a-row.js';
import { builds, gridOf } from '../shared/in-a-row.js';
import { type Cell, lineFrom } from '../shared/plans.js';

const forBoards = checksAt('ordinary', ['connect4', 'morpion']);
const forMorpion = checksAt('ordinary', ['morpion']);

/** The line as far into each corner as it goes, by each player, and finished at its ends and inside. */
function winsAlong(name: keyof typeof DIRECTIONS, expected: Text): ArbiterCase {
  return forBoards(`game.win/${name}`, expected, async (bench) => {
    const { rows, columns, line } = gridOf(bench);
    const [down, right] = DIRECTIONS[name];
    const tops = down < 0 ? [rows - 1, line - 1] : [rows - 1 - down * (line - 1), 0];
    const starts = tops.flatMap((row) =>
      [0, columns - 1 - right * (line - 1)].map((column): Cell => [row, column]),
    );
    for (const [at, start] of starts.entries()) {
      const cells = lineFrom(start, [down, right], line);
      const last =
        name === 'column' && bench.game.name === 'connect4' ? 0 : ([0, line - 1, 1, line - 2][at] ?? 0);
      await builds(bench, at % 2, [...cells.toSpliced(last, 1), ...cells.slice(last, last + 1)], true);
    }
  });
}

export const gameWin: readonly ArbiterCase[] = [
  winsAlong('row', {
    en: 'A line in a row wins, at every edge',
    es: 'Una línea en una fila gana, en todos los bordes',
  }),
  winsAlong('column', {
    en: 'A line in a column wins, at every edge',
    es: 'Una línea en una columna gana, en todos los bordes',
  }),
  winsAlong('falling', {
    en: 'A line on a falling diagonal wins, in every corner',
    es: 'Una línea en una diagonal descendente gana, en todas las esquinas',
  }),
  winsAlong('rising', {
    en: 'A line on a rising diagonal wins, in every corner',
    es: 'Una línea en una diagonal ascendente gana, en todas las esquinas',
  }),
  forBoards(
    'game.win/six-in-a-row',
    { en: 'A line longer than is needed wins too', es: 'Una línea más larga de lo necesario también gana' },
    (bench) =>
      builds(
        bench,
        0,
        [0, 1, 3, 4, 5, 2].map((column): Cell => [5, column]),
        true,
      ),
  ),
  forBoards(
    'game.win/broken-line',
    { en: 'A line with a gap or a bend does not win', es: 'Una línea con un hueco o un quiebro no gana' },
    async (bench) => {
      const { line } = gridOf(bench);
      await builds(bench, 0, lineFrom([5, 0], DIRECTIONS.row, line + 1).toSpliced(2, 1), false);
      await builds(bench, 1, [...lineFrom([5, 1], DIRECTIONS.row, line - 1), [4, 1], [3, 1]], false);
      await builds(bench, 0, lineFrom([5, 3], [-1, 0], line + 1).toSpliced(2, 1), false);
    },
  ),
  forBoards(
    'game.win/no-wrap-around',
    { en: 'A line does not go on across an edge', es: 'Una línea no continúa al otro lado de un borde' },
    async (bench) => {
      const { rows, columns, line } = gridOf(bench);
      const flat = ([row, column]: Cell): Cell => [
        row + Math.floor(column / columns),
        (column + columns) % columns,
      ];
      const round = ([row, column]: Cell): Cell => [(row + rows) % rows, (column + columns) % columns];
      const shapes = [
        lineFrom([rows - 2, columns - 2], DIRECTIONS.row, line).map(flat),
        lineFrom([rows - 1, 1], [0, -1], line)
          .map(round)
          .reverse(),
        lineFrom([rows - 2, 2], DIRECTIONS.column, line)
          .map(round)
          .sort(([a], [b]) => b - a),
        lineFrom([rows - line - 1, columns - 2], DIRECTIONS.falling, line)
          .map(flat)
          .reverse(),
        lineFrom([rows - line + 1, 1], [1, -1], line)
          .map(flat)
          .reverse(),
        lineFrom([rows - 1, columns - 2], DIRECTIONS.rising, line).map(round),
      ];
      for (const [at, shape] of shapes.entries()) await builds(bench, at % 2, shape, false);
    },
  ),
  forMorpion(
    'game.win/far-corner',
    { en: 'A line wins at the edge of a larger board', es: 'Una línea gana en el borde de un tablero mayor' },
    (bench) => builds(bench, 0, lineFrom([12, 12], DIRECTIONS.falling, 5), true, { size: 17 }),
  ),
];
