// The teacher's marks file, for a page that must write it back with only some cells changed.
import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { Sheet } from '../../../reports/marking/browser/sheet.js';
import { readTextFile } from '../../../settings/text-file.js';
import type { Language } from '../../../text/messages.js';
import { cellAt, MAX_TABLE_BYTES } from '../input/table-file.js';
import { studentCalled } from '../override.js';
import type { Roster } from '../results/class-folder.js';
import { marksTableOf, marksTemplate, meaningOf } from '../results/marks.js';

interface MarksSheet {
  readonly sheet: Omit<Sheet, 'classId'>;
  readonly meanings: readonly (string | undefined)[];
  /** Each student's row. */
  readonly rowOf: ReadonlyMap<string, number>;
}

/** It gains any column or row that it lacks, and each part's heading says what the part is worth now. */
export async function marksSheetOf(
  path: string,
  { parts, students }: Roster,
  language: Language,
): Promise<MarksSheet> {
  // First, so that a file that changes while it is read is one that the page refuses.
  const [readAt, bytes, { mtimeMs }] = [Date.now(), await readFile(path), await stat(path)];
  const { first, rows: body, delimiter } = await marksTableOf(path, parts);
  const preamble = (await readTextFile(path, MAX_TABLE_BYTES)).split('\n', first.line - 1);
  const head = [...first.cells];
  const meanings = head.map((heading) => meaningOf(heading, parts));
  const template = marksTemplate({ parts, students: [] }, language);
  const [usual = []] = parse(template, { bom: true, delimiter: language === 'es' ? ';' : ',' });
  for (const heading of usual.slice(1)) {
    const meaning = meaningOf(heading, parts);
    if (!meanings.includes(meaning)) meanings.push(meaning);
    head[meanings.indexOf(meaning)] = heading;
  }

  const keys = ['submission', 'name']
    .map((meaning) => meanings.indexOf(meaning))
    .filter((column) => column >= 0);
  const rowOf = new Map<string, number>();
  const rows = [head];
  for (const row of body) {
    const isHeading = row.cells.join() === first.cells.join();
    const student = studentCalled(keys.map((column) => cellAt(row, column)).find(Boolean) ?? '', students);
    const hasMarks = meanings.some(
      (meaning, column) => meaning && !keys.includes(column) && cellAt(row, column),
    );
    if (student && !isHeading && (hasMarks || !rowOf.has(student.id))) rowOf.set(student.id, rows.length);
    rows.push(isHeading ? head : head.map((_, column) => row.cells[column] ?? ''));
  }
  for (const { id } of students.filter((student) => !rowOf.has(student.id))) {
    rowOf.set(id, rows.length);
    rows.push(head.map((_, column) => (column === keys[0] ? id.replace(/^(?=[-+=@])/, "'") : '')));
  }
  const digest = createHash('sha256').update(bytes).digest('hex');
  return {
    sheet: { name: basename(path), digest, modifiedAt: mtimeMs, readAt, delimiter, preamble, rows },
    meanings,
    rowOf,
  };
}
