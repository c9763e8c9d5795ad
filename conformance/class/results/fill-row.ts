import { rounded } from '../../../text/locale.js';
import { folded } from '../input/names.js';
import { cellAt, numberIn } from '../input/table-file.js';
import type { Filling } from './filled-cells.js';
import type { Participant, Worksheet } from './worksheet.js';

/** Moodle shows a comment as HTML, and takes a backslash in the file for an escape. */
const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\\': '&#92;' };
const NO = /^(?:no|non|nao)$/;

export interface FilledRow {
  readonly cells: readonly string[];
  readonly filling: Filling;
  /** The comment holds words that are not the bench's. */
  readonly keepsComment: boolean;
}

function asHtml(text: string): string {
  return text.replace(/[&<>\\]/g, (character) => ENTITIES[character] ?? character);
}

/** A download may or may not have turned the comment back into plain text. */
function formsOf({ comment }: Filling): string[] {
  return [asHtml(comment), comment];
}

export function isLocked({ row }: Participant, { columns }: Worksheet): boolean {
  return NO.test(folded(cellAt(row, columns.changeable)));
}

/** A grade is the bench's only while it stands beside the comment that the bench wrote with it. */
export function hasTeachersGrade(
  { row }: Participant,
  { columns }: Worksheet,
  ours: readonly Filling[],
): boolean {
  const [grade, comment] = [cellAt(row, columns.grade), cellAt(row, columns.comment)];
  const standsThere = (filling: Filling): boolean =>
    filling.grade === numberIn(grade) &&
    (columns.comment < 0 || formsOf(filling).some((form) => comment.includes(form)));
  return !/^-?$/.test(grade) && !ours.some(standsThere);
}

/** Of a comment, only what the bench wrote `earlier` is replaced. One that is all the teacher's gets nothing added. */
export function fillRow(
  { row }: Participant,
  { columns, table }: Worksheet,
  wanted: Filling,
  earlier: readonly Filling[],
): FilledRow {
  const cells = [...row.cells];
  const mark = /[.,]/.exec(cellAt(row, columns.maximum))?.[0] ?? (table.delimiter === ';' ? ',' : '.');
  cells[columns.grade] = String(rounded(wanted.grade)).replace('.', mark);

  const cell = row.cells[columns.comment] ?? '';
  const [ours = ''] = [...earlier, wanted]
    .flatMap(formsOf)
    .filter((form) => cell.includes(form))
    .sort((a, b) => b.length - a.length);
  const keepsComment = cell.replace(ours, '').replace(/<\/?(?:p|br)\b[^>]*>|\s/g, '') !== '';
  if (columns.comment < 0 || (keepsComment && ours === ''))
    return { cells, filling: { ...wanted, comment: '' }, keepsComment };
  cells[columns.comment] = cell.replace(ours, () => asHtml(wanted.comment));
  return { cells, filling: wanted, keepsComment };
}
