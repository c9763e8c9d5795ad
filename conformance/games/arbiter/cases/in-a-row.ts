import type { Options } from '../../../../protocol/arbiter/lines.js';
import type { Text } from '../../../kit/engine.js';
import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import type { LiveMatch } from '../live-match.js';
import { DIRECTIONS, type Grid, InARow } from '../model/in-a-row.js';
import { type Cell, lineFrom, movesToFill, movesToTake } from './plans.js';

const check = checksAt('ordinary', ['connect4', 'morpion']);
const connect4 = checksAt('ordinary', ['connect4']);
const morpion = checksAt('ordinary', ['morpion']);

function gridOf({ game }: Bench, options: Options = {}): Grid {
  const match = game.start({ ...game.brief, ...options });
  if (!(match instanceof InARow)) throw new Error('This game has no grid');
  return match.grid;
}

async function plays(
  bench: Bench,
  moves: readonly string[],
  ends: boolean,
  options: Options = {},
): Promise<LiveMatch> {
  await bench.startOver();
  const live = await bench.match(options);
  await live.play(moves);
  if (live.match.isOver !== ends) throw new Error('The plan does not end as it should');
  return live;
}

function builds(
  bench: Bench,
  seat: number,
  cells: readonly Cell[],
  wins: boolean,
  options: Options = {},
): Promise<LiveMatch> {
  return plays(bench, movesToTake(gridOf(bench, options), options.players ?? 2, seat, cells), wins, options);
}

/** The line as far into each corner as it goes, by each player, and finished at its ends and inside. */
function winsAlong(name: keyof typeof DIRECTIONS, expected: Text): ArbiterCase {
  return check(`game.win/${name}`, expected, async (bench) => {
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

export const inARowCases: readonly ArbiterCase[] = [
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
  check(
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
  check(
    'game.win/broken-line',
    { en: 'A line with a gap or a bend does not win', es: 'Una línea con un hueco o un quiebro no gana' },
    async (bench) => {
      const { line } = gridOf(bench);
      await builds(bench, 0, lineFrom([5, 0], DIRECTIONS.row, line + 1).toSpliced(2, 1), false);
      await builds(bench, 1, [...lineFrom([5, 1], DIRECTIONS.row, line - 1), [4, 1], [3, 1]], false);
      await builds(bench, 0, lineFrom([5, 3], [-1, 0], line + 1).toSpliced(2, 1), false);
    },
  ),
  check(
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
  check(
    'game.draw/full-board',
    { en: 'A full board with no line is a tie', es: 'Un tablero lleno sin ninguna línea es un empate' },
    (bench) => {
      const options: Options = bench.game.isOpen ? { size: 5 } : {};
      return plays(bench, movesToFill(gridOf(bench, options), 2, false), true, options);
    },
  ),
  check(
    'game.result/line-on-the-last-cell',
    {
      en: 'A line made with the last free cell wins, and is no tie',
      es: 'Una línea hecha con la última casilla libre gana, y no es empate',
    },
    (bench) => {
      const options: Options = bench.game.isOpen ? { size: 5 } : {};
      bench.needs('END');
      return plays(bench, movesToFill(gridOf(bench, options), 2, true), true, options);
    },
  ),
  check(
    'game.result/either-player',
    { en: 'END names whoever made the line', es: 'END nombra a quien hizo la línea' },
    async (bench) => {
      for (const seat of [0, 1])
        await builds(bench, seat, lineFrom([5, 1], DIRECTIONS.row, gridOf(bench).line), true);
    },
  ),

  connect4(
    'move.legal/full-column',
    {
      en: 'A column takes six pieces, and no seventh',
      es: 'Una columna admite seis fichas, y no una séptima',
    },
    (bench) => plays(bench, [...'3333333', '4'], false),
  ),
  connect4(
    'move.list/full-column',
    { en: 'MOVES leaves out a full column', es: 'MOVES omite una columna llena' },
    async (bench) => (await plays(bench, [...'000000'], false)).onTurn.says('MOVES'),
  ),
  connect4(
    'game.board/pieces-fall',
    {
      en: 'A piece falls to the lowest free cell of each column',
      es: 'Una ficha cae a la casilla libre más baja de cada columna',
    },
    (bench) => plays(bench, [...'01234566601'], false),
  ),
  morpion(
    'move.legal/taken-cell',
    {
      en: 'A cell that either player holds is refused',
      es: 'Una casilla de cualquiera de los jugadores se rechaza',
    },
    (bench) => plays(bench, ['1 2', '1 2', '2 1', '1 2', '2 1', '3 3'], false),
  ),
  morpion(
    'game.board/largest',
    {
      en: 'A board of 25 by 25 is played to its far corner',
      es: 'Un tablero de 25 por 25 se juega hasta su esquina más lejana',
    },
    (bench) => plays(bench, ['24 24', '25 0', '0 24', '24 10'], false, { size: 25 }),
  ),
  morpion(
    'game.win/far-corner',
    { en: 'A line wins at the edge of a larger board', es: 'Una línea gana en el borde de un tablero mayor' },
    (bench) => builds(bench, 0, lineFrom([12, 12], DIRECTIONS.falling, 5), true, { size: 17 }),
  ),
  morpion(
    'game.result/third-player',
    { en: 'The third of three players can win', es: 'El tercero de tres jugadores puede ganar' },
    (bench) => builds(bench, 2, lineFrom([2, 1], DIRECTIONS.row, 5), true, { players: 3 }),
  ),
  checksAt('leaving', ['morpion'])(
    'game.result/tie-without-the-leaver',
    { en: 'A tie names those still seated', es: 'Un empate nombra a quienes siguen sentados' },
    async (bench) => {
      const live = await bench.match({ players: 3, size: 5 });
      await live.players[1].says('LEAVE');
      await live.play(movesToFill(gridOf(bench, { size: 5 }), 2, false));
    },
  ),
];
