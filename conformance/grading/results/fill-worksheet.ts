import { stringify } from 'csv-stringify/sync';
import { defineTexts, type Message } from '../../../protocol/text.js';
import { outOfIn, type Standing } from '../../../reports/class/model.js';
import { decimal, Speech } from '../../../reports/class/speech.js';
import { folded } from '../input/names.js';
import { cellAt, numberIn, type Row } from '../input/table-file.js';
import { type Participant, participantFor, type Worksheet } from './worksheet.js';

/** Opens the bench's part of a comment, so that a later run replaces that part alone. */
const SIGNATURE = 'ruleta-bench: ';
const MOST_NAMED = 12;

const texts = defineTexts('grading.fill', {
  scaled: {
    en: 'Grades filled in on the worksheet: {count}, scaled from {outOf} to its maximum of {maximum}.',
    es: 'Calificaciones rellenadas en la hoja: {count}, pasadas de {outOf} a su máximo de {maximum}.',
  },
  unmatched: { en: 'Not found on the worksheet: {names}.', es: 'No están en la hoja: {names}.' },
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
  replaced: {
    en: 'The worksheet had another grade, now replaced, for: {names}.',
    es: 'La hoja tenía otra calificación, ahora sustituida, para: {names}.',
  },
  kept: {
    en: 'The worksheet already had a grade, which stays, for these blank ones: {names}.',
    es: 'La hoja ya tenía una calificación, que se conserva, para estas entregas en blanco: {names}.',
  },
});
type Remark = Exclude<keyof typeof texts, 'scaled'>;

export function someOf(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join('; ') + (more > 0 ? `… (+${more})` : '');
}

function filledRow(
  { row, maximum }: Participant,
  standing: Standing,
  total: number,
  sheet: Worksheet,
): string[] {
  const { columns, language, table } = sheet;
  const cells = [...row.cells];
  const usualMark = language === 'es' || table.delimiter === ';' ? ',' : '.';
  const mark = /[.,]/.exec(cellAt(row, columns.maximum))?.[0] ?? usualMark;
  cells[columns.grade] = decimal((total * maximum) / outOfIn(standing.scores.map(({ part }) => part)), mark);
  if (columns.comment < 0) return cells;
  const [theirs = ''] = (cells[columns.comment] ?? '').split(SIGNATURE);
  // Moodle takes a backslash for an escape.
  const ours = SIGNATURE + new Speech(language).breakdown(standing, total).replaceAll('\\', '/');
  cells[columns.comment] = `${theirs.trimEnd()} ${ours}`.trimStart();
  return cells;
}

/** The teacher's own sheet with only grades and comments changed, and what to know before uploading it. */
export function fillWorksheet(
  sheet: Worksheet,
  standings: readonly Standing[],
): { csv: string; remarks: Message[] } {
  const { table, columns, participants } = sheet;
  const students = standings.map(({ student }) => student);
  const named: Record<Remark, string[]> = {
    unmatched: [],
    absent: [],
    locked: [],
    replaced: [],
    kept: [],
    zero: [],
  };
  const filled = new Map<Row, string[]>();
  const matched = new Set<Participant>();
  for (const standing of standings) {
    const { student, total } = standing;
    const participant = participantFor(student, students, sheet);
    if (!participant) {
      named.unmatched.push(student.id);
      continue;
    }
    matched.add(participant);
    const before = numberIn(cellAt(participant.row, columns.grade));
    if (typeof total !== 'number') {
      if (before !== undefined) named.kept.push(student.id);
    } else if (folded(cellAt(participant.row, columns.changeable)) === 'no') named.locked.push(student.id);
    else {
      const cells = filledRow(participant, standing, total, sheet);
      const after = numberIn(cells[columns.grade] ?? '');
      if (after === 0) named.zero.push(student.id);
      if (before !== undefined && before !== after) named.replaced.push(student.id);
      filled.set(participant.row, cells);
    }
  }
  named.absent = participants.filter((each) => !matched.has(each)).map(({ name, number }) => name || number);

  const rows = [table.first, ...table.rows].map((row) =>
    table.first.cells.map((_, at) => (filled.get(row) ?? row.cells)[at] ?? ''),
  );
  const outOf = outOfIn(standings[0]?.scores.map(({ part }) => part) ?? []);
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
      texts.scaled({ count: filled.size, outOf, maximum }),
      ...(Object.keys(named) as Remark[])
        .filter((remark) => named[remark].length > 0)
        .map((remark) => texts[remark]({ names: someOf(named[remark]) })),
    ],
  };
}
