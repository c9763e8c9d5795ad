import { stringify } from 'csv-stringify/sync';
import { defineTexts, type Language } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { clientTexts } from './client.js';
import { type ClassReport, outOfIn, sumOf } from './model.js';
import { ClassTranslator } from './translator.js';

export const columnTexts = defineTexts('class.column', {
  submission: { en: 'Submission', es: 'Entrega' },
  name: { en: 'Name', es: 'Nombre' },
  status: { en: 'Status', es: 'Estado' },
  grade: { en: 'Grade', es: 'Nota' },
  outOf: { en: 'Out of', es: 'Sobre' },
  unjudged: { en: 'Unjudged', es: 'Sin juzgar' },
  bench: { en: 'Points from the bench', es: 'Puntos del banco' },
  notes: { en: 'Notes', es: 'Observaciones' },
  comment: { en: 'Comment', es: 'Comentario' },
});

type Rows = readonly (readonly string[])[];

/** No cell can become a formula. */
export function spreadsheetRows(rows: Rows, delimiter: string): string {
  const safe = rows.map((cells) => cells.map((cell) => plainText(cell).trim()));
  return stringify(safe, {
    delimiter,
    record_delimiter: 'windows',
    escape_formulas: true,
    // Opened with the other separator, a bare cell would be split, and its second half could be a formula.
    quoted_match: /[,;]\s*[-+=@]/,
  });
}

/** As Excel opens it in that language. */
export function spreadsheet(rows: Rows, language: Language): string {
  return `\ufeff${spreadsheetRows(rows, language === 'es' ? ';' : ',')}`;
}

export function renderGradesCsv({ parts, studentGrades }: ClassReport, language: Language): string {
  const translator = new ClassTranslator(language);
  const cell = (value: number | null | undefined): string =>
    typeof value === 'number' ? translator.number(value) : '';
  const heading = (name: keyof typeof columnTexts): string => translator.say(columnTexts[name]());
  const hasClients = studentGrades.some(({ client }) => client);
  const head = [
    ...(['submission', 'name', 'status', 'grade', 'outOf', 'unjudged', 'bench'] as const).map(heading),
    ...parts.map((part) => translator.title(part)),
    heading('notes'),
    ...(hasClients ? [translator.say(clientTexts.heading())] : []),
  ];
  const rows = studentGrades.map((studentGrade) => {
    const { student, outcome, judged, scores, total, texts, client } = studentGrade;
    return [
      student.id,
      student.name,
      outcome.status,
      cell(typeof total === 'number' ? total : null),
      cell(outOfIn(parts)),
      cell(judged && sumOf(scores.map(({ unjudged }) => unjudged))),
      cell(judged?.points),
      ...scores.map(({ points }) => cell(points)),
      [
        translator.whyBlank(studentGrade),
        ...outcome.notes.map((note) => translator.say(note, texts)),
        ...translator.rulings(studentGrade),
      ].join(' '),
      ...(hasClients ? [client ? translator.say(client.summary, texts) : ''] : []),
    ];
  });
  return spreadsheet([head, ...rows], language);
}
