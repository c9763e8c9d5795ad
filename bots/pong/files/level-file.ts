// A level as a text file, which a person may also write by hand.
import { FASTEST, GRID, type Wall } from '../../../protocol/pong/rules.js';
import { defineTexts, type Message, UserError } from '../../../text/messages.js';
import { clipped } from '../../../text/visible.js';

const HEAD = 'pong-level 1';
const LONGEST_QUOTE = 30;

const texts = defineTexts('pong.levelFile', {
  at: {
    en: '{path}, line {line}: {problem}, not "{text}".',
    es: '{path}, línea {line}: {problem}, no "{text}".',
  },
  head: { en: 'a level starts with "{head}"', es: 'un nivel empieza por "{head}"' },
  speed: {
    en: '"speed" and a number from 1 to {most} come next',
    es: 'sigue "speed" con un número de 1 a {most}',
  },
  row: {
    en: 'a row is {columns} cells, each a dot, 1, 2, 3 or X',
    es: 'una fila son {columns} casillas, cada una con un punto, 1, 2, 3 o X',
  },
  rows: {
    en: '{path} has {count|# row|# rows} of bricks, and a level has {rows}.',
    es: '{path} tiene {count|# fila|# filas} de ladrillos, y un nivel tiene {rows}.',
  },
});

const ROW = new RegExp(`[.123X]{${GRID.columns}}`, 'g');

export function formatLevel({ speed, bricks }: Wall): string {
  return [HEAD, `speed ${speed}`, ...(bricks.match(ROW) ?? []), ''].join('\n');
}

export function parseLevel(content: string, path: string): Wall {
  type Line = { line: number; text: string };
  const blank: Line = { line: 1, text: '' };
  const [head = blank, speed = blank, ...rows] = content
    .split('\n')
    .map((written, at) => ({ line: at + 1, text: written.replace(/#.*/, '').trim() }))
    .filter(({ text }) => text !== '');
  const packed = ({ text }: Line): string => text.replace(/\s/g, '').toUpperCase();
  const wrong = ({ line, text }: Line, problem: Message): UserError =>
    new UserError(texts.at({ path, line, problem, text: clipped(text, LONGEST_QUOTE) }));

  if (packed(head) !== packed({ ...blank, text: HEAD })) throw wrong(head, texts.head({ head: HEAD }));
  const number = Number(/^SPEED[=:]?(\d+)$/.exec(packed(speed))?.[1]);
  if (!(number >= 1 && number <= FASTEST)) throw wrong(speed, texts.speed({ most: FASTEST }));
  const bad = rows.find((row) => packed(row).match(ROW)?.[0] !== packed(row));
  if (bad) throw wrong(bad, texts.row({ columns: GRID.columns }));
  if (rows.length !== GRID.rows)
    throw new UserError(texts.rows({ path, count: rows.length, rows: GRID.rows }));
  return { speed: number, bricks: rows.map(packed).join('') };
}
