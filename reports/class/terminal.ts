import { join } from 'node:path';
import { defineTexts, type Language, type Message } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { commonFailures } from './figures.js';
import { CLASS_FILES, type ClassReport } from './model.js';
import { classTexts, countsOf } from './page.js';
import { ClassTranslator } from './translator.js';

const texts = defineTexts('class.terminal', {
  pending: { en: 'Not run yet: {count}.', es: 'Pendientes: {count}.' },
  files: { en: 'Files', es: 'Archivos' },
  page: { en: 'the class: open this first', es: 'la clase: ábrelo primero' },
  marking: {
    en: 'each student’s files, and your points by hand',
    es: 'los archivos de cada entrega, y tus puntos a mano',
  },
  similarityPage: { en: 'pairs that are alike, for you only', es: 'parejas que se parecen, solo para ti' },
  grades: { en: 'every grade', es: 'todas las notas' },
  marks: {
    en: 'your own points: after changing them, repeat the command',
    es: 'tus puntos: cuando los cambies, repite el comando',
  },
  worksheet: { en: 'for Moodle: the grades', es: 'para Moodle: las calificaciones' },
  feedback: { en: 'for Moodle: the reports', es: 'para Moodle: los informes' },
});

export type WrittenFile =
  'page' | 'marking' | 'similarityPage' | 'grades' | 'marks' | 'worksheet' | 'feedback';

export function renderClassSummary(
  report: ClassReport,
  { out, written, language }: { out: string; written: readonly WrittenFile[]; language: Language },
): string {
  const translator = new ClassTranslator(language);
  const section = (title: Message, lines: readonly string[]): string[] =>
    lines.length > 0 ? ['', translator.say(title), ...lines.map((line) => `  ${line}`)] : [];
  const blank = report.studentGrades.filter(({ total }) => typeof total !== 'number');
  const run = blank.filter(({ outcome }) => outcome.status !== 'pending');
  const pending = blank.length - run.length;
  const paths = written.map((file) => plainText(join(out, CLASS_FILES[file])));
  const width = Math.max(...paths.map(({ length }) => length));
  const lines = [
    ...section(classTexts.blank(), [
      ...run.map(
        (studentGrade) => `${plainText(studentGrade.student.id)}: ${translator.whyBlank(studentGrade)}`,
      ),
      ...(pending > 0 ? [translator.say(texts.pending({ count: pending }))] : []),
    ]),
    ...section(
      classTexts.remarks(),
      report.remarks.map((remark) => translator.say(remark)),
    ),
    ...section(
      classTexts.common(),
      commonFailures(report).map(
        ({ clause, failed, judged }) =>
          `${plainText(clause.id)}: ${translator.say(classTexts.share({ failed, judged }))}`,
      ),
    ),
    ...section(
      texts.files(),
      written.map((file, index) => `${paths[index]?.padEnd(width)}  ${translator.say(texts[file]())}`),
    ),
    '',
    translator.say(countsOf(report)),
    translator.coverage(report),
  ];
  return `${lines.join('\n')}\n`;
}
