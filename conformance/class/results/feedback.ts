import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { type ClassReport, type Student, SUBMISSION_FILES } from '../../../reports/class/model.js';
import { Speech } from '../../../reports/class/speech.js';
import { defineTexts, type Language } from '../../../text/messages.js';
import { folderName } from '../input/names.js';
import type { Matches } from './match-rows.js';

const texts = defineTexts('grading.feedback', {
  report: { en: 'report.html', es: 'informe.html' },
  grade: { en: 'grade.txt', es: 'nota.txt' },
});

export interface FeedbackOptions {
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
  { standings, fullMark }: ClassReport,
  { out, matches, overruled, language }: FeedbackOptions,
): Promise<Buffer | undefined> {
  const speech = new Speech(language);
  const addressed = standings.flatMap((standing) => {
    const prefix = prefixFor(standing.student, matches);
    return prefix && standing.outcome.status !== 'pending' ? [{ prefix, standing }] : [];
  });
  if (addressed.length === 0) return undefined;

  const zip = new yazl.ZipFile();
  for (const { prefix, standing } of addressed) {
    const { student, total, comment } = standing;
    zip.addFile(join(out, student.id, SUBMISSION_FILES.report), prefix + speech.say(texts.report()));
    const stands = typeof total === 'number' && !overruled?.has(student.id);
    const note = stands ? speech.breakdown(standing, total, fullMark) : comment;
    if (note) zip.addBuffer(Buffer.from(`\ufeff${note}\r\n`), prefix + speech.say(texts.grade()));
  }
  zip.end();
  return buffer(zip.outputStream);
}
