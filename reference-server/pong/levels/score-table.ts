import { existsSync } from 'node:fs';
import { z } from 'zod';
import { SCORE_ROW, type ScoreRow, tableOf, type Verdict } from '../../../protocol/pong/rules.js';
import { parseJson, saveFile } from '../../../settings/own-files.js';
import { readTextFile } from '../../../settings/text-file.js';
import { defineTexts, UserError } from '../../../text/messages.js';

const ROWS_A_TABLE = 100;
const MAX_BYTES = 1024 * 1024;
const HEAD = { format: 'pong-scores', version: 1 } as const;
const FILE = z.object({
  format: z.literal(HEAD.format),
  version: z.literal(HEAD.version),
  rows: z.array(SCORE_ROW),
});

const texts = defineTexts('pong.table', {
  damaged: {
    en: '{path} is damaged, or is not a table of scores of this version. It has not been changed: mend it, or name another file.',
    es: '{path} está dañado, o no es una tabla de puntuaciones de esta versión. No se ha modificado: arréglalo o indica otro archivo.',
  },
});

export async function readRows(path: string): Promise<ScoreRow[]> {
  const content = existsSync(path) ? await readTextFile(path, MAX_BYTES) : '';
  if (content === '') return [];
  const file = parseJson(FILE, content);
  if (!file) throw new UserError(texts.damaged({ path }));
  return file.rows;
}

export function writeRows(path: string, rows: readonly ScoreRow[]): Promise<void> {
  return saveFile(path, `${JSON.stringify({ ...HEAD, rows }, null, 1)}\n`);
}

/** More points first, then the quicker game. */
const order = (a: ScoreRow, b: ScoreRow): number => b.points - a.points || a.ticks - b.ticks;

/**
 * A name has one row in a table, and so has a game. A game is known by its seed, not by its inputs,
 * since many of those can be changed to no effect.
 */
export function withRow(
  rows: readonly ScoreRow[],
  row: ScoreRow,
): { verdict: Verdict; rows: readonly ScoreRow[] } {
  const rivals = rows.filter(({ course }) => tableOf(course) === tableOf(row.course));
  const own = rivals.find(({ name }) => name.toLowerCase() === row.name.toLowerCase());
  const sameGame = rivals.find(({ seed }) => seed === row.seed);
  if (sameGame && sameGame !== own) return { verdict: 'taken', rows };
  if (own && order(row, own) >= 0) return { verdict: sameGame ? 'repeated' : 'notBest', rows };
  const table = [...rivals.filter((rival) => rival !== own), row].sort(order).slice(0, ROWS_A_TABLE);
  if (!table.includes(row)) return { verdict: 'tooLow', rows };
  return { verdict: 'added', rows: [...rows.filter((other) => !rivals.includes(other)), ...table] };
}
