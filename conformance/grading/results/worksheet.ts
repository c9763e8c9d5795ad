import { clipped } from '../../../protocol/settings/texts.js';
import { defineTexts, LANGUAGES, type Language, UserError } from '../../../protocol/text.js';
import type { Student } from '../../../reports/class/model.js';
import { folded, personKey, theOnly } from '../input/names.js';
import { cellAt, numberIn, type Row, readTable, type Table } from '../input/table-file.js';

const HEADINGS = {
  identifier: { en: 'Identifier', es: 'Identificador' },
  name: { en: 'Full name', es: 'Nombre completo' },
  grade: { en: 'Grade', es: 'Calificación' },
  maximum: { en: 'Maximum grade', es: 'Calificación máxima' },
  changeable: { en: 'Grade can be changed', es: 'La calificación puede ser cambiada' },
  modified: { en: 'Last modified (grade)', es: 'Última modificación (calificación)' },
  comment: { en: 'Feedback comments', es: 'Comentarios de retroalimentación' },
} as const;
type Column = keyof typeof HEADINGS;
const REQUIRED: readonly Column[] = ['grade', 'maximum', 'modified'];

const texts = defineTexts('grading.worksheet', {
  notOne: {
    en: '{path} is not Moodle’s grading worksheet in English or Spanish: it has no column "Identifier".',
    es: '{path} no es la hoja de calificaciones de Moodle en español o inglés: no tiene la columna "Identificador".',
  },
  lacks: {
    en: '{path} has no column "{heading}". Download it again from an assignment that is graded in points, and keep every column.',
    es: '{path} no tiene la columna "{heading}". Descárgala de nuevo de una tarea calificada con puntos, y conserva todas las columnas.',
  },
  badMaximum: {
    en: '{path}, line {line}: the maximum grade "{value}" is not a number above 0.',
    es: '{path}, línea {line}: la calificación máxima "{value}" no es un número mayor que 0.',
  },
  tooWide: {
    en: '{path}, line {line}: there are more cells than headings. Download the worksheet again.',
    es: '{path}, línea {line}: hay más celdas que encabezados. Descarga la hoja de nuevo.',
  },
});

export interface Participant {
  readonly row: Row;
  readonly number: string;
  readonly name: string;
  readonly maximum: number;
}

export interface Worksheet {
  readonly table: Table;
  readonly language: Language;
  /** -1 for one that it lacks. */
  readonly columns: Readonly<Record<Column, number>>;
  readonly participants: readonly Participant[];
}

function columnOf(cells: readonly string[], column: Column, language: Language): number {
  return cells.findIndex((cell) => folded(cell) === folded(HEADINGS[column][language]));
}

function languageOf(cells: readonly string[]): Language | undefined {
  return LANGUAGES.find((language) => columnOf(cells, 'identifier', language) >= 0);
}

export async function readWorksheet(path: string): Promise<Worksheet> {
  const table = await readTable(path, (cells) => cells.length > 1 && languageOf(cells) !== undefined);
  const language = table && languageOf(table.first.cells);
  if (!table || !language) throw new UserError(texts.notOne({ path }));
  const { cells } = table.first;
  const columns = Object.fromEntries(
    (Object.keys(HEADINGS) as Column[]).map((column) => [column, columnOf(cells, column, language)]),
  ) as Record<Column, number>;
  const lacking = REQUIRED.find((column) => columns[column] < 0);
  if (lacking) throw new UserError(texts.lacks({ path, heading: HEADINGS[lacking][language] }));

  const participants = table.rows.flatMap((row) => {
    const { line } = row;
    if (row.cells.slice(cells.length).some((extra) => extra.trim() !== ''))
      throw new UserError(texts.tooWide({ path, line }));
    const number = /^\D*(\d+)$/.exec(cellAt(row, columns.identifier))?.[1];
    if (number === undefined) return [];
    const value = cellAt(row, columns.maximum);
    const maximum = numberIn(value);
    if (!maximum) throw new UserError(texts.badMaximum({ path, line, value: clipped(value) }));
    return [{ row, number, name: cellAt(row, columns.name), maximum }];
  });
  return { table, language, columns, participants };
}

/** By Moodle's number where the submission has one. A name must be the only one of its kind on both sides. */
export function participantFor(
  student: Student,
  all: readonly Student[],
  { participants }: Worksheet,
): Participant | undefined {
  if (student.participant !== null)
    return theOnly(participants, ({ number }) => number === student.participant);
  const key = personKey(student.name);
  const hasName = ({ name }: { name: string }): boolean => personKey(name) === key;
  return key !== '' && theOnly(all, hasName) ? theOnly(participants, hasName) : undefined;
}
