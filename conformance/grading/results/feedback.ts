import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { defineTexts, type Language } from '../../../protocol/text.js';
import { type Standing, type Student, SUBMISSION_FILES } from '../../../reports/class/model.js';
import { Speech } from '../../../reports/class/speech.js';
import { folderName } from '../input/names.js';
import { participantFor, type Worksheet } from './worksheet.js';

const texts = defineTexts('grading.feedback', {
  report: { en: 'report.html', es: 'informe.html' },
  grade: { en: 'grade.txt', es: 'nota.txt' },
});

/** Moodle goes by the number. It ignores a name that starts with `.` or `~`, and splits one at each `_`. */
function prefixFor(
  student: Student,
  all: readonly Student[],
  worksheet: Worksheet | undefined,
): string | undefined {
  const { feedbackPrefix, participant } = student;
  if (feedbackPrefix !== null && /^[^.~\\/:\p{C}][^\\/:\p{C}]*\/?$/u.test(feedbackPrefix))
    return feedbackPrefix;
  const found =
    participant === null
      ? worksheet && participantFor(student, all, worksheet)
      : { ...student, number: participant };
  return (
    found &&
    `${folderName(found.name).replaceAll('_', ' ').trim() || 'x'}_${found.number}_assignsubmission_file/`
  );
}

/** Undefined if Moodle's number is known for nobody. */
export async function feedbackZip(
  standings: readonly Standing[],
  { out, worksheet, language }: { out: string; worksheet: Worksheet | undefined; language: Language },
): Promise<Buffer | undefined> {
  const speech = new Speech(language);
  const students = standings.map(({ student }) => student);
  const addressed = standings.flatMap((standing) => {
    const prefix = prefixFor(standing.student, students, worksheet);
    return prefix && standing.outcome.status !== 'pending' ? [{ prefix, standing }] : [];
  });
  if (addressed.length === 0) return undefined;

  const zip = new yazl.ZipFile();
  for (const { prefix, standing } of addressed) {
    const { student, total, comment } = standing;
    zip.addFile(join(out, student.id, SUBMISSION_FILES.report), prefix + speech.say(texts.report()));
    const note = typeof total === 'number' ? speech.breakdown(standing, total) : comment;
    if (note) zip.addBuffer(Buffer.from(`\ufeff${note}\r\n`), prefix + speech.say(texts.grade()));
  }
  zip.end();
  return buffer(zip.outputStream);
}
