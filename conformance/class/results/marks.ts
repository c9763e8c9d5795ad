import { stringify } from 'csv-stringify/sync';
import { columnTexts, spreadsheet, spreadsheetRows } from '../../../reports/class/csv.js';
import { type Part, type Student, sumOf } from '../../../reports/class/model.js';
import { ClassTranslator } from '../../../reports/class/translator.js';
import { readTextFile } from '../../../settings/text-file.js';
import { DetailedError } from '../../../text/detailed-error.js';
import {
  decimal,
  defineTexts,
  LANGUAGES,
  type Language,
  type Message,
  say,
  UserError,
} from '../../../text/messages.js';
import { clipped } from '../../../text/visible.js';
import { folded } from '../input/names.js';
import { cellAt, MAX_TABLE_BYTES, numberIn, type Row, readTable, type Table } from '../input/table-file.js';
import { studentCalled } from '../override.js';
import type { Roster } from './class-folder.js';

const MOST_MISTAKES_SHOWN = 20;
/** The last brackets of a heading, where they end in the part's points. */
const RANGE = /\([^(]*?(\d+(?:[.,]\d+)?)[^\d(]*\)[^(]*$/;

const texts = defineTexts('grading.marks', {
  noHeadings: {
    en: '{path} needs a row of headings with "Submission" or "Name", and at least one part of the rubric.',
    es: '{path} necesita una fila de encabezados con "Entrega" o "Nombre", y al menos una parte de la rúbrica.',
  },
  unusable: { en: '{path} cannot be used:', es: 'No se puede usar {path}:' },
  badPoints: {
    en: 'Line {line}: "{value}" under "{heading}" must be a number from 0 to {outOf}, with no sign.',
    es: 'Línea {line}: "{value}", en "{heading}", debe ser un número de 0 a {outOf}, sin signo.',
  },
  nobody: {
    en: 'Line {line}: "{name}" is not exactly one of the submissions.',
    es: 'Línea {line}: "{name}" no corresponde a una sola de las entregas.',
  },
  twice: {
    en: 'Line {line}: {name} has points on an earlier line.',
    es: 'Línea {line}: {name} ya tiene puntos en una línea anterior.',
  },
  tooWide: {
    en: 'Line {line} has more cells than there are headings. Put a decimal comma inside quotation marks.',
    es: 'La línea {line} tiene más celdas que encabezados. Pon entre comillas los números con coma decimal.',
  },
  otherWeight: {
    en: 'The points under "{heading}" were given out of {typed}, and that part is now worth {outOf}. Change them to fit, and end the heading with (0-{outOf}).',
    es: 'Los puntos de "{heading}" se dieron sobre {typed}, y esa parte vale ahora {outOf}. Adáptalos, y termina el encabezado con (0-{outOf}).',
  },
  sameHeading: { en: 'Two columns are called "{heading}".', es: 'Hay dos columnas llamadas "{heading}".' },
  ignored: {
    en: 'The column "{heading}" of {path} was not used.',
    es: 'No se ha usado la columna "{heading}" de {path}.',
  },
});

/** What the teacher has said of one submission. Points for a criterion replace the bench's. */
export interface Mark {
  readonly points: ReadonlyMap<string, number>;
  readonly comment: string;
}

export interface Marks {
  readonly byId: ReadonlyMap<string, Mark>;
  readonly remarks: readonly Message[];
  /** The file with the submissions and the criteria by hand that it lacks. Undefined if it lacks none. */
  completed(language: Language): Promise<string | undefined>;
}

export const NO_MARKS: Marks = { byId: new Map(), remarks: [], completed: async () => undefined };

function headingOf(part: Part, translator: ClassTranslator): string {
  return `${translator.title(part)} (0-${translator.number(part.outOf)})`;
}

export function marksTemplate(
  { parts, students }: Pick<Roster, 'parts' | 'students'>,
  language: Language,
): string {
  const translator = new ClassTranslator(language);
  const ordered: Part[] = [...parts.filter(({ byHand }) => byHand), ...parts.filter(({ byHand }) => !byHand)];
  const head = [
    translator.say(columnTexts.submission()),
    ...ordered.map((part) => headingOf(part, translator)),
    translator.say(columnTexts.comment()),
  ];
  return spreadsheet(
    [head, ...students.map(({ id }) => head.map((_, column) => (column === 0 ? id : '')))],
    language,
  );
}

/** `submission`, `name`, `comment`, or the id of a part. */
export function meaningOf(heading: string, parts: readonly Part[]): string | undefined {
  const isOneOf = (names: readonly string[], words: string): boolean =>
    names.some((name) => folded(name) === folded(words));
  const partCalled = (words: string): string | undefined =>
    parts.find(({ id, title }) => isOneOf([id, ...Object.values(title)], words))?.id;
  const bare = heading.replace(/\(.*\)/, '');
  const own = (['submission', 'name', 'comment'] as const).find((column) =>
    isOneOf(
      LANGUAGES.map((language) => say(columnTexts[column](), language)),
      bare,
    ),
  );
  // A teacher's own title may have brackets, or be the name of another column.
  const ranged = RANGE.test(heading) ? partCalled(heading.replace(RANGE, '')) : undefined;
  return ranged ?? own ?? partCalled(heading) ?? partCalled(bare);
}

class MarksReader {
  readonly byId = new Map<string, Mark>();
  readonly listed = new Set<Student | undefined>();
  readonly mistakes: Message[] = [];
  readonly meanings: readonly (string | undefined)[];

  constructor(
    private readonly head: Row,
    readonly parts: readonly Part[],
    readonly students: readonly Student[],
  ) {
    this.meanings = head.cells.map((heading) => meaningOf(heading, parts));
    const again = this.meanings.findIndex((meaning, at) => meaning && this.meanings.indexOf(meaning) < at);
    if (again >= 0) this.mistakes.push(texts.sameHeading({ heading: cellAt(head, again) }));
  }

  /** Points mean nothing without what they were out of: the heading says it, or else the `earlier` rubric does. */
  checkWeights(rows: readonly Row[], earlier: readonly Part[]): void {
    for (const { id, outOf } of this.parts) {
      const column = this.meanings.indexOf(id);
      const heading = cellAt(this.head, column);
      const stated = numberIn(RANGE.exec(heading)?.[1] ?? '');
      const typed = stated ?? earlier.find((part) => part.id === id)?.outOf ?? outOf;
      if (sumOf([typed]) !== sumOf([outOf]) && rows.some((row) => numberIn(cellAt(row, column))))
        this.mistakes.push(texts.otherWeight({ heading, typed: decimal(typed), outOf: decimal(outOf) }));
    }
  }

  read(row: Row): void {
    const { line } = row;
    if (row.cells.join() === this.head.cells.join()) return;
    if (row.cells.slice(this.head.cells.length).some((extra) => extra.trim() !== ''))
      return void this.mistakes.push(texts.tooWide({ line }));
    const cell = (meaning: string): string => cellAt(row, this.meanings.indexOf(meaning));
    const given = this.parts.filter(({ id }) => cell(id) !== '');
    const comment = cell('comment').replace(/\s+/g, ' ');
    const name = cell('submission') || cell('name');
    const student = studentCalled(name, this.students);
    this.listed.add(student);
    if (given.length === 0 && comment === '') return;

    if (!student || this.byId.has(student.id))
      return void this.mistakes.push((student ? texts.twice : texts.nobody)({ line, name: clipped(name) }));
    const points = new Map<string, number>();
    for (const { id, outOf } of given) {
      const value = numberIn(cell(id));
      const heading = cellAt(this.head, this.meanings.indexOf(id));
      if (value !== undefined && value <= outOf) points.set(id, value);
      else
        this.mistakes.push(
          texts.badPoints({ line, heading, value: clipped(cell(id)), outOf: decimal(outOf) }),
        );
    }
    this.byId.set(student.id, { points, comment });
  }
}

/** The teacher's own cells, and any lines above the headings, stay as they are. */
async function withMissing(
  path: string,
  { first, rows, delimiter }: Table,
  { parts, students, meanings, listed }: MarksReader,
  translator: ClassTranslator,
): Promise<string | undefined> {
  const columns = parts.filter(({ id, byHand }) => byHand && !meanings.includes(id));
  const unlisted = students.filter((student) => !listed.has(student));
  if (columns.length + unlisted.length === 0) return undefined;
  const head = [...first.cells, ...columns.map((part) => headingOf(part, translator))];
  const theirs = [first, ...rows].map(({ cells }) =>
    cells.join() === first.cells.join() ? head : head.map((_, at) => cells[at] ?? ''),
  );
  const key = meanings.indexOf(meanings.includes('submission') ? 'submission' : 'name');
  const added = unlisted.map(({ id }) => head.map((_, at) => (at === key ? id : '')));
  const above = (await readTextFile(path, MAX_TABLE_BYTES)).split('\n').slice(0, first.line - 1);
  return [
    '\ufeff',
    ...above.map((line) => `${line}\r\n`),
    stringify(theirs, { delimiter, record_delimiter: 'windows', quoted_match: /[\r\n]|[,;]\s*[-+=@]/ }),
    spreadsheetRows(added, delimiter),
  ].join('');
}

export async function marksTableOf(path: string, parts: readonly Part[]): Promise<Table> {
  const table = await readTable(path, (cells) => {
    const meanings = cells.map((cell) => meaningOf(cell, parts));
    return (
      ['submission', 'name'].some((key) => meanings.includes(key)) &&
      parts.some(({ id }) => meanings.includes(id))
    );
  });
  if (!table) throw new UserError(texts.noHeadings({ path }));
  return table;
}

export async function readMarks(
  path: string,
  { parts, students }: Pick<Roster, 'parts' | 'students'>,
  earlier: readonly Part[],
): Promise<Marks> {
  const table = await marksTableOf(path, parts);
  const reader = new MarksReader(table.first, parts, students);
  reader.checkWeights(table.rows, earlier);
  for (const row of table.rows) reader.read(row);
  if (reader.mistakes.length > 0)
    throw new DetailedError(texts.unusable({ path }), reader.mistakes.slice(0, MOST_MISTAKES_SHOWN));
  const remarks = table.first.cells.flatMap((heading, column) =>
    !reader.meanings[column] && table.rows.some((row) => cellAt(row, column) !== '')
      ? [texts.ignored({ heading: clipped(heading), path })]
      : [],
  );
  const completed = (language: Language) => withMissing(path, table, reader, new ClassTranslator(language));
  return { byId: reader.byId, remarks, completed };
}
