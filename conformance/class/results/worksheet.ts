import { defineTexts, type Language, UserError } from '../../../text/messages.js';
import { clipped } from '../../../text/visible.js';
import { folded } from '../input/names.js';
import { cellAt, numberIn, type Row, readTable, type Table } from '../input/table-file.js';

const GRADE = '(?:grade|calif|calificacion|qualificacio|cualificacion|nota|avaliacao|classificacao)';
/** By their key words, in English and the languages of Iberia: the rest varies between translations. */
const HEADINGS = {
  identifier: /^identifi(?:er|cador)$/,
  name: /^(?:full name|nom(?:bre|e)? completo?)$/,
  team: /^(?:group|grupo?)$/,
  grade: new RegExp(`^${GRADE}$`),
  maximum: new RegExp(`^(?:maximum ${GRADE}|${GRADE} max\\w*)$`),
  scale: /^(?:scale|escala|barem)$/,
  changeable: new RegExp(`^(?=.*\\b${GRADE}\\b).*\\b(?:can|puede|pot|pode)`),
  modified: new RegExp(`(?:modifi|altera).* ${GRADE}$`),
  handedIn: /(?:modifi|altera).* (?:submission|entrega|envio|tramesa|submissao|trabalho)$/,
  status: /^(?:status|estado|estat|estatus|situacao)$/,
  comment: /^(?!.*(?:submission|entrega|envio|tramesa|submissao)).*\bcomm?ent/,
} as const;
/** The only date in a status, as in "Submitted for grading - Extension granted until: …". */
const EXTENSION = /\p{L} ?: ?(.*\d{4}.*?)(?: - .*)?$/u;
type Column = keyof typeof HEADINGS;

const texts = defineTexts('grading.worksheet', {
  notOne: {
    en: '{path} is not Moodle’s grading worksheet in English, Spanish, Catalan, Galician or Portuguese: it has no column "Identifier".',
    es: '{path} no es la hoja de calificaciones de Moodle en español, catalán, gallego, portugués o inglés: no tiene la columna "Identificador".',
  },
  lacks: {
    en: '{path} has no column "{heading}". Download it again from an assignment that is graded in points, and keep every column.',
    es: '{path} no tiene la columna "{heading}". Descárgala de nuevo de una tarea calificada con puntos, y conserva todas las columnas.',
  },
  grade: { en: 'Grade', es: 'Calificación' },
  maximum: { en: 'Maximum grade', es: 'Calificación máxima' },
  modified: { en: 'Last modified (grade)', es: 'Última modificación (calificación)' },
  scale: {
    en: '{path} is of an assignment graded on a scale, and the bench gives points. Set its grade type to points and download the worksheet again, or leave out --worksheet and go by grades.csv.',
    es: '{path} es de una tarea calificada con una escala, y el banco da puntos. Cambia su tipo de calificación a puntuación y descarga la hoja de nuevo, o quita --worksheet y guíate por grades.csv.',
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
  /** Empty unless the assignment is handed in by teams. */
  readonly team: string;
  readonly maximum: number;
  /** When the work was last changed, and until when Moodle gave it an extension, in the sheet's words. Either may be empty. */
  readonly handedIn: string;
  readonly extension: string;
}

export interface Worksheet {
  readonly table: Table;
  /** Of the comments that the bench writes in it. */
  readonly language: Language;
  /** -1 for one that it lacks. */
  readonly columns: Readonly<Record<Column, number>>;
  readonly participants: readonly Participant[];
}

function columnsOf(cells: readonly string[]): Record<Column, number> {
  const headings = cells.map(folded);
  const columnOf = (heading: RegExp): number => headings.findIndex((cell) => heading.test(cell));
  return Object.fromEntries(
    Object.entries(HEADINGS).map(([column, heading]) => [column, columnOf(heading)]),
  ) as Record<Column, number>;
}

export async function readWorksheet(path: string): Promise<Worksheet> {
  const table = await readTable(path, (cells) => cells.length > 1 && columnsOf(cells).identifier >= 0);
  if (!table) throw new UserError(texts.notOne({ path }));
  const { cells } = table.first;
  const columns = columnsOf(cells);
  if (columns.scale >= 0 && columns.maximum < 0) throw new UserError(texts.scale({ path }));
  const lacking = (['grade', 'maximum', 'modified'] as const).find((column) => columns[column] < 0);
  if (lacking) throw new UserError(texts.lacks({ path, heading: texts[lacking]() }));

  const participants = table.rows.flatMap((row) => {
    const { line } = row;
    if (row.cells.slice(cells.length).some((extra) => extra.trim() !== ''))
      throw new UserError(texts.tooWide({ path, line }));
    const number = /^\D*(\d+)$/.exec(cellAt(row, columns.identifier))?.[1];
    if (number === undefined) return [];
    const value = cellAt(row, columns.maximum);
    const maximum = numberIn(value);
    if (!maximum) throw new UserError(texts.badMaximum({ path, line, value: clipped(value) }));
    const cell = (column: Column): string => cellAt(row, columns[column]);
    const extension = EXTENSION.exec(cell('status'))?.[1] ?? '';
    return [
      { row, number, name: cell('name'), team: cell('team'), maximum, handedIn: cell('handedIn'), extension },
    ];
  });
  const language = folded(cellAt(table.first, columns.identifier)) === 'identifier' ? 'en' : 'es';
  return { table, language, columns, participants };
}
