import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'csv-stringify/sync';
import { type ClassReport, type StudentGrade, sumOf } from '../../../reports/class/model.js';
import { ClassTranslator } from '../../../reports/class/translator.js';
import { rounded } from '../../../text/locale.js';
import { decimal, defineTexts, type Message } from '../../../text/messages.js';
import { clipped } from '../../../text/visible.js';
import { folded } from '../input/names.js';
import { cellAt, numberIn, type Row } from '../input/table-file.js';
import { type Filling, type Fillings, SIGNATURE } from './filled-cells.js';
import type { Matches } from './match-rows.js';
import type { Participant, Worksheet } from './worksheet.js';

const MOST_NAMED = 12;

const texts = defineTexts('grading.fill', {
  scaled: {
    en: 'Grades filled in on the worksheet: {count}, scaled from {outOf} to its maximum of {maximum}.',
    es: 'Calificaciones rellenadas en la hoja: {count}, pasadas de {outOf} a su máximo de {maximum}.',
  },
  unmatched: {
    en: 'Not found on the worksheet, or not told apart from another: {names}.',
    es: 'No están en la hoja, o no se distinguen de otra entrega: {names}.',
  },
  absent: {
    en: 'On the worksheet with no submission, and left as they were: {names}.',
    es: 'Están en la hoja sin entrega, y quedan como estaban: {names}.',
  },
  zero: {
    en: 'Moodle may skip a grade of 0, so check these after uploading: {names}.',
    es: 'Moodle puede omitir un 0, así que revisa estas tras subir la hoja: {names}.',
  },
  locked: {
    en: 'Locked in Moodle, and left as they were: {names}.',
    es: 'Bloqueadas en Moodle, y quedan como estaban: {names}.',
  },
  outdated: {
    en: 'Blank now, so an earlier grade from the bench stays on the worksheet: {names}.',
    es: 'Ahora en blanco, así que en la hoja sigue una calificación anterior del banco: {names}.',
  },
  keptGrade: {
    en: '{name}: the worksheet’s grade, {grade}, is not from the bench, and its row stays as it is.',
    es: '{name}: la calificación de la hoja, {grade}, no es del banco, y su fila queda como está.',
  },
  instead: {
    en: '{kept} Empty that cell to get the bench’s {grade}.',
    es: '{kept} Vacía esa celda para que el banco ponga su {grade}.',
  },
  keptComment: {
    en: '{name}: the worksheet has a comment that is not from the bench, and it stays as it is.',
    es: '{name}: la hoja tiene un comentario que no es del banco, y queda como está.',
  },
  beforeUploading: {
    en: 'If any grade has been uploaded or typed in Moodle since you downloaded the worksheet, download it again and give that one to --worksheet: Moodle skips the rows that changed meanwhile. Ticking its box that allows updating newer records also works, but overwrites what was typed.',
    es: 'Si se ha subido o escrito alguna nota en Moodle desde que descargaste la hoja, descárgala de nuevo e indica esa en --worksheet: Moodle omite las filas que han cambiado entretanto. Marcar su casilla para actualizar registros más recientes también sirve, pero sobrescribe lo escrito a mano.',
  },
});
const LISTS = ['unmatched', 'absent', 'locked', 'outdated', 'zero'] as const;

/** Moodle shows a comment as HTML, and takes a backslash in the file for an escape. */
const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\\': '&#92;' };
const NO = /^(?:no|non|nao)$/;

interface FilledRow {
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

function isLocked({ row }: Participant, { columns }: Worksheet): boolean {
  return NO.test(folded(cellAt(row, columns.changeable)));
}

/** A grade is the bench's only while it stands beside the comment that the bench wrote with it. */
function hasTeachersGrade({ row }: Participant, { columns }: Worksheet, ours: readonly Filling[]): boolean {
  const [grade, comment] = [cellAt(row, columns.grade), cellAt(row, columns.comment)];
  const standsThere = (filling: Filling): boolean =>
    filling.grade === numberIn(grade) &&
    (columns.comment < 0 || formsOf(filling).some((form) => comment.includes(form)));
  return !/^-?$/.test(grade) && !ours.some(standsThere);
}

/** The submissions with a row that is locked, or that holds a grade of the teacher's. */
export function settledInMoodle(sheet: Worksheet, matches: Matches, earlier: Fillings): string[] {
  const isSettled = (row: Participant): boolean =>
    isLocked(row, sheet) || hasTeachersGrade(row, sheet, earlier[row.number] ?? []);
  return [...matches].filter(([, rows]) => rows.some(isSettled)).map(([id]) => id);
}

/** Of a comment, only what the bench wrote `earlier` is replaced. One that is all the teacher's gets nothing added. */
function fillRow(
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

interface Filled {
  readonly csv: string;
  /** What to know before uploading. */
  readonly remarks: readonly Message[];
  /** The earlier ones, and those of this sheet. */
  readonly fillings: Fillings;
  /** Submissions for which Moodle will show another grade than the bench's. */
  readonly overruled: ReadonlySet<string>;
}

export function someOf(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join('; ') + (more > 0 ? `… (+${more})` : '');
}

function nameOf({ name, row }: Participant, { columns }: Worksheet): string {
  return name || cellAt(row, columns.identifier);
}

class Filler {
  readonly rows = new Map<Row, readonly string[]>();
  readonly kept: Message[] = [];
  readonly named: Record<(typeof LISTS)[number], string[]> = {
    unmatched: [],
    absent: [],
    locked: [],
    outdated: [],
    zero: [],
  };

  constructor(
    private readonly sheet: Worksheet,
    private readonly fullMark: number,
    readonly fillings: Record<string, readonly Filling[]>,
  ) {}

  /** Out of the whole rubric, so that points which nobody has given yet are not made up by scaling. */
  #wanted(studentGrade: StudentGrade, { maximum }: Participant): Filling | undefined {
    const { total } = studentGrade;
    if (typeof total !== 'number') return undefined;
    const breakdown = new ClassTranslator(this.sheet.language).breakdown(studentGrade, total, this.fullMark);
    return { grade: sumOf([(total * maximum) / this.fullMark]), comment: SIGNATURE + breakdown };
  }

  fill(studentGrade: StudentGrade, participant: Participant): void {
    const { sheet, named } = this;
    const { number, row } = participant;
    const [name, grade] = [nameOf(participant, sheet), cellAt(row, sheet.columns.grade)];
    const earlier = this.fillings[number] ?? [];
    const wanted = this.#wanted(studentGrade, participant);
    if (isLocked(participant, sheet)) named.locked.push(name);
    else if (hasTeachersGrade(participant, sheet, earlier)) {
      const kept = texts.keptGrade({ name, grade: clipped(grade) });
      this.kept.push(wanted ? texts.instead({ kept, grade: decimal(wanted.grade) }) : kept);
    } else if (wanted) {
      const { cells, filling, keepsComment } = fillRow(participant, sheet, wanted, earlier);
      this.rows.set(row, cells);
      this.fillings[number] = [...earlier.filter((each) => !isDeepStrictEqual(each, filling)), filling];
      if (keepsComment) this.kept.push(texts.keptComment({ name }));
      if (filling.grade === 0) named.zero.push(name);
    } else if (/\d/.test(grade)) named.outdated.push(name);
  }
}

/** The teacher's own sheet, in which only empty cells and the bench's own are changed. */
export function fillWorksheet(
  sheet: Worksheet,
  { studentGrades, fullMark }: Pick<ClassReport, 'studentGrades' | 'fullMark'>,
  matches: Matches,
  earlier: Fillings,
): Filled {
  const { table, columns, participants } = sheet;
  const filler = new Filler(sheet, fullMark, { ...earlier });
  const { named, rows: filled } = filler;
  const overruled = new Set<string>();
  for (const studentGrade of studentGrades) {
    const { id } = studentGrade.student;
    const own = matches.get(id) ?? [];
    for (const participant of own) filler.fill(studentGrade, participant);
    if (own.length === 0) named.unmatched.push(id);
    if (own.some(({ row }) => !filled.has(row))) overruled.add(id);
  }
  const matched = new Set([...matches.values()].flat());
  named.absent = participants.filter((each) => !matched.has(each)).map((each) => nameOf(each, sheet));

  const rows = [table.first, ...table.rows].map((row) =>
    table.first.cells.map((_, at) => (filled.get(row) ?? row.cells)[at] ?? ''),
  );
  const maximum = participants[0] ? cellAt(participants[0].row, columns.maximum) : '';
  return {
    csv: stringify(rows, {
      bom: true,
      delimiter: table.delimiter,
      record_delimiter: 'windows',
      quoted_match: /[\r\n]/,
      escape_formulas: false,
    }),
    remarks: [
      texts.scaled({ count: filled.size, outOf: fullMark, maximum }),
      ...filler.kept,
      ...LISTS.filter((list) => named[list].length > 0).map((list) =>
        texts[list]({ names: someOf(named[list]) }),
      ),
      texts.beforeUploading(),
    ],
    fillings: filler.fillings,
    overruled,
  };
}
