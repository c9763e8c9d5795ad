import { boardIn } from '../../../../protocol/arbiter/table-state.js';
import { defineTexts } from '../../../../text/messages.js';
import type { GameView, TableView } from '../table-view.js';
import { readCell } from './cell.js';

const FREE = '.';
const STEPS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;

const texts = defineTexts('arbiter.face.inARow', {
  columns: {
    en: 'Type a column, from 1 to 7. Four in a row win.',
    es: 'Escribe una columna, de 1 a 7. Gana quien ponga cuatro en raya.',
  },
  column: { en: 'Your column', es: 'Tu columna' },
  full: { en: 'That column is full.', es: 'Esa columna está llena.' },
  dropped: { en: '{name} plays column {column}.', es: '{name} juega en la columna {column}.' },
  cells: {
    en: 'Type the row and the column, such as 2 3. Five in a row win.',
    es: 'Escribe la fila y la columna, como 2 3. Gana quien ponga cinco en raya.',
  },
  cell: { en: 'Your row and column', es: 'Tu fila y columna' },
  taken: { en: 'That cell is taken.', es: 'Esa casilla está ocupada.' },
  placed: { en: '{name} plays {move}.', es: '{name} juega {move}.' },
});

/** The last piece, and the line that it completes if it wins. */
function latest(board: string[][], [i = -1, j = -1]: readonly number[], toWin: number): Set<string> {
  const piece = board[i]?.[j];
  const run = (down: number, right: number): string[] => {
    const places: string[] = [];
    for (let n = 1; piece && board[i + n * down]?.[j + n * right] === piece; n++)
      places.push(`${i + n * down} ${j + n * right}`);
    return places;
  };
  const lines = STEPS.map(([down, right]) => [...run(down, right), ...run(-down, -right)]);
  return new Set([`${i} ${j}`, ...lines.filter((line) => line.length + 1 >= toWin).flat()]);
}

/** Each row, at three characters a cell. */
function rowsOf(tableView: TableView, last: readonly number[], toWin: number): string[] {
  const board = boardIn(tableView.state.position.view);
  const stressed = latest(board, last, toWin);
  const drawn = (cell: string, place: string): string => {
    if (cell === FREE) return tableView.colours.dim(' · ');
    const mark = tableView.markOf(Number(cell));
    return tableView.paint(Number(cell), stressed.has(place) ? `[${mark}]` : ` ${mark} `);
  };
  return board.map((row, i) => row.map((cell, j) => drawn(cell, `${i} ${j}`)).join(''));
}

/** Who has which mark. An arrow points at the one on turn. */
function legend(tableView: TableView): string {
  const { players, position } = tableView.state;
  const entry = (seat: number): string =>
    `${position.turn.includes(seat) ? '→' : ' '} ${tableView.paint(seat, tableView.markOf(seat))} ${tableView.labelOf(seat)}`;
  return [...players.keys()]
    .sort((a, b) => a - b)
    .map(entry)
    .join('   ');
}

export function connect4(tableView: TableView): GameView {
  let column = -1;
  const board = (): string[][] => boardIn(tableView.state.position.view);
  return {
    howToPlay: texts.columns(),
    prompt: texts.column,
    read(text) {
      const top = /^\d+$/.test(text) ? board()[0]?.[Number(text) - 1] : undefined;
      if (top === undefined) return texts.columns();
      return top === FREE ? String(Number(text) - 1) : texts.full();
    },
    spell: (move) => String(Number(move) + 1),
    narrate(line) {
      if (line.kind !== 'MOVED') return undefined;
      column = Number(line.move);
      return texts.dropped({ name: tableView.nameOf(line.seat), column: column + 1 });
    },
    draw() {
      const [top = []] = board();
      const last = [board().findIndex((row) => row[column] !== FREE), column];
      return [
        '',
        `  ${top.map((_, j) => ` ${j + 1} `).join('')}`,
        ...rowsOf(tableView, last, 4).map((row) => ` │${row}│`),
        ` └${'───'.repeat(top.length)}┘`,
        legend(tableView),
      ];
    },
  };
}

export function morpion(tableView: TableView): GameView {
  let last: number[] = [];
  return {
    howToPlay: texts.cells(),
    prompt: texts.cell,
    read: (text) => readCell(text, boardIn(tableView.state.position.view), FREE, texts.taken()),
    narrate(line) {
      if (line.kind !== 'MOVED') return undefined;
      last = line.move.split(' ').map(Number);
      return texts.placed({ name: tableView.nameOf(line.seat), move: line.move });
    },
    draw() {
      const rows = rowsOf(tableView, last, 5);
      const number = (n: number): string => String(n).padStart(2);
      return [
        `   ${rows.map((_, j) => number(j)).join(' ')}`,
        ...rows.map((row, i) => `${number(i)} ${row}${i}`),
        legend(tableView),
      ];
    },
  };
}
