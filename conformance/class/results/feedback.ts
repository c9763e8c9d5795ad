import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { type ClassReport, type Student, SUBMISSION_FILES } from '../../../reports/class/model.js';
import { ClassTranslator } from '../../../reports/class/translator.js';
import { defineTexts, type Language } from '../../../text/messages.js';
import { folderName } from '../input/names.js';
import type { Matches } from './match-rows.js';

const texts = defineTexts('grading.feedback', {
  report: { en: 'report.html', es: 'informe.html' },
  client: { en: 'client.html', es: 'cliente.html' },
  grade: { en: 'grade.txt', es: 'nota.txt' },
});

interface FeedbackOptions {
  readonly out: string;
  readonly matches: Matches | undefined;
  /** These get no note of a grade that Moodle will not show. */
  readonly overruled: ReadonlySet<string> | undefined;
  readonly language: Language;
}

/**
 * Moodle goes by the number, which in a team assignment must be the group's. It ignores a name that starts
 * with `.` or `~`, and splits one at each `_`. The layout is that of its own download, where there was one.
 */
export function prefixFor(student: Student, matches: Matches | undefined): string | undefined {
  const row = matches?.get(student.id)?.find(({ team }) => team === '');
  const number = student.participant ?? row?.number;
  const name = folderName((student.participant ? student : (row ?? student)).name)
    .replaceAll('_', ' ')
    .trim();
  const ending = /_assignsubmission_file(_?\/?)$/.exec(student.feedbackPrefix ?? '')?.[1] || '/';
  return number && `${name || 'x'}_${number}_assignsubmission_file${ending}`;
}

/** Undefined if Moodle's number is known for nobody. */
export async function feedbackZip(
  { studentGrades, fullMark }: ClassReport,
  { out, matches, overruled, language }: FeedbackOptions,
): Promise<Buffer | undefined> {
  const translator = new ClassTranslator(language);
  const addressed = studentGrades.flatMap((studentGrade) => {
    const prefix = prefixFor(studentGrade.student, matches);
    return prefix && studentGrade.outcome.status !== 'pending' ? [{ prefix, studentGrade }] : [];
  });
  if (addressed.length === 0) return undefined;

  const zip = new yazl.ZipFile();
  for (const { prefix, studentGrade } of addressed) {
    const { student, total, comment } = studentGrade;
    zip.addFile(join(out, student.id, SUBMISSION_FILES.report), prefix + translator.say(texts.report()));
    if (studentGrade.client?.hasRecord)
      zip.addFile(
        join(out, student.id, SUBMISSION_FILES.clientReport),
        prefix + translator.say(texts.client()),
      );
    const stands = typeof total === 'number' && !overruled?.has(student.id);
    const note = stands ? translator.breakdown(studentGrade, total, fullMark) : comment;
    if (note) zip.addBuffer(Buffer.from(`\ufeff${note}\r\n`), prefix + translator.say(texts.grade()));
  }
  zip.end();
  return buffer(zip.outputStream);
}
