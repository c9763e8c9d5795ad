import { parse } from 'csv-parse/sync';
import { readTextFile } from '../../../settings/text-file.js';
import { defineTexts, UserError } from '../../../text/messages.js';
import { MEGABYTE } from '../limits.js';

export const MAX_TABLE_BYTES = 16 * MEGABYTE;
const DELIMITERS = [',', ';', '\t', '|', ':'];
const LINES_SEARCHED = 20;

const texts = defineTexts('grading.table', {
  openQuote: {
    en: '{path} is damaged or cut short: a quotation mark is never closed.',
    es: '{path} está dañado o incompleto: hay unas comillas sin cerrar.',
  },
});

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Table {
  readonly delimiter: string;
  readonly first: Row;
  /** Those after the first that hold anything. */
  readonly rows: readonly Row[];
}

function rowsOf(text: string, delimiter: string, path: string): Row[] {
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      relax_quotes: true,
      relax_column_count: true,
      on_record(cells: string[], { lines }) {
        if (cells.some((cell) => cell.trim() !== '')) rows.push({ line: lines, cells });
        return null;
      },
    });
  } catch {
    throw new UserError(texts.openQuote({ path }));
  }
  return rows;
}

function startOf(
  lines: readonly string[],
  delimiter: string,
  opens: (cells: readonly string[]) => boolean,
): number {
  return lines.findIndex((line) => {
    const [cells] = parse(line, { delimiter, relax_quotes: true, skip_records_with_error: true });
    return cells !== undefined && opens(cells);
  });
}

/** Reads a CSV file from the first row that `opens` it, which also shows its separator. Undefined if none does. */
export async function readTable(
  path: string,
  opens: (cells: readonly string[]) => boolean,
): Promise<Table | undefined> {
  const lines = (await readTextFile(path, MAX_TABLE_BYTES)).split('\n');
  for (const delimiter of DELIMITERS) {
    const start = startOf(lines.slice(0, LINES_SEARCHED), delimiter, opens);
    if (start < 0) continue;
    const [first, ...rows] = rowsOf('\n'.repeat(start) + lines.slice(start).join('\n'), delimiter, path);
    if (first) return { delimiter, first, rows };
  }
  return undefined;
}

/** Without the apostrophe that keeps a spreadsheet from reading a formula. */
export function cellAt({ cells }: Row, column: number): string {
  return (cells[column] ?? '').trim().replace(/^'(?=[-+=@])/, '');
}

/** A number with no sign, and a decimal point or comma. */
export function numberIn(cell: string): number | undefined {
  return /^(?:\d+(?:[.,]\d*)?|[.,]\d+)$/.test(cell) ? Number(cell.replace(',', '.')) : undefined;
}
