// Scores each student from the record, and writes their pages.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { renderLogPage } from '../../../reports/class/log-page.js';
import {
  type ClassReport,
  type ClauseHeading,
  outOfIn,
  type Student,
  type StudentGrade,
  SUBMISSION_FILES,
} from '../../../reports/class/model.js';
import { renderHtml } from '../../../reports/html.js';
import { renderJson } from '../../../reports/json.js';
import type { RunRecord } from '../../../reports/record.js';
import { policyOf } from '../../../reports/recorded-policy.js';
import { type Language, say } from '../../../text/messages.js';
import { namingPolicy, rescore } from '../../engine/rescore.js';
import type { Overrides } from '../override.js';
import type { ClassFolder, Roster } from './class-folder.js';
import { latenessOf } from './lateness.js';
import type { Marks } from './marks.js';
import type { Matches } from './match-rows.js';
import { rulingRemarks } from './ruling-remarks.js';
import { ruledOn } from './rulings.js';

export interface Marking {
  readonly marks: Marks;
  readonly overrides: Overrides;
  /** The rows that say when each submission was handed in. */
  readonly dated: Matches | undefined;
  /** Those whose grade in Moodle the bench may not replace. */
  readonly settledInMoodle: ReadonlySet<string>;
}

function headingsOf({ clauses, texts: catalogue }: RunRecord): ClauseHeading[] {
  return clauses
    .filter(({ applies }) => applies)
    .map(({ id, criterion, title }) => ({
      id,
      criterion,
      title: { en: say(title, 'en', catalogue), es: say(title, 'es', catalogue) },
    }));
}

/** What was sent is as the record says: a policy that changes that has the class judged again. */
function underPolicy(record: RunRecord, { policy, options }: Roster): RunRecord {
  const recorded = policyOf(record);
  const now = policy && { ...policy, figures: recorded.figures, without: recorded.without };
  if (!now || isDeepStrictEqual(now, recorded)) return record;
  const name = typeof options?.policy === 'object' ? options.policy.name : options?.policy;
  return { ...rescore(record, now), invocation: namingPolicy(record.invocation, name) };
}

/** Rendering is slow, so a report ends in a digest of what may change in it. A new result removes it. */
export async function publishReport(
  folder: ClassFolder,
  { id, name }: Student,
  record: RunRecord,
  language: Language,
): Promise<void> {
  const { teacher, byHand, cases, judged } = record;
  const verdicts = cases.map(({ verdict, message }) => [verdict, message]);
  const told = JSON.stringify([language, name, policyOf(record), teacher, byHand, verdicts]);
  const stamp = `<!-- ${createHash('sha256').update(told).digest('hex')} -->\n`;
  const file = join(id, judged ? SUBMISSION_FILES.clientReport : SUBMISSION_FILES.report);
  const graded = join(id, SUBMISSION_FILES.graded);
  const earlier = await readFile(join(folder.path, file)).catch(() => Buffer.of());
  const isCurrent = earlier.subarray(-stamp.length).toString() === stamp;
  if (isCurrent && (judged || existsSync(join(folder.path, graded)))) return;
  const whole = await folder.withTranscripts(id, record);
  if (!judged) await folder.write(graded, renderJson(whole));
  await folder.write(
    file,
    renderHtml(whole, language, { student: name, replaces: earlier.toString() }) + stamp,
  );
}

/** Only one student's records are in memory at a time. */
export async function publishStudents(
  folder: ClassFolder,
  { marks, overrides, dated, settledInMoodle }: Marking,
  language: Language,
): Promise<ClassReport> {
  const { roster } = folder;
  const { title, students, maxUnjudged, parts: all } = roster;
  const anyByHand = [...marks.byId.values()].some(({ points }) =>
    all.some(({ id, byHand }) => byHand && points.has(id)),
  );
  const parts = all.filter(({ byHand }) => anyByHand || !byHand);
  const late = roster.policy?.late;
  const studentGrades: StudentGrade[] = [];
  const effects = [];
  let clauses: ClauseHeading[] = [];
  for (const student of students) {
    const { id } = student;
    const result = await folder.resultOf(id);
    const [ofServer, ofClient] = [
      result?.hasRecord ? await folder.briefOf(id, SUBMISSION_FILES.record) : undefined,
      result?.client?.hasRecord ? await folder.briefOf(id, SUBMISSION_FILES.clientRecord) : undefined,
    ].map((record) => record && underPolicy(record, roster));
    const { studentGrade, record, clientRecord, ...ruled } = ruledOn(
      student,
      { result, record: ofServer, clientRecord: ofClient, mark: marks.byId.get(id) },
      {
        appeals: overrides.appealsOf(id),
        lateness: late && latenessOf(late, dated?.get(id) ?? [], overrides.lateOf(id)),
        isSettledInMoodle: settledInMoodle.has(id),
      },
      parts,
      maxUnjudged,
    );
    studentGrades.push(studentGrade);
    effects.push(...ruled.effects.map((effect) => ({ ...effect, student: id })));
    if (!result) continue;
    if (record && clauses.length === 0) clauses = headingsOf(record);
    const log = renderLogPage(studentGrade, language);
    await folder.write(join(id, SUBMISSION_FILES.log), log);
    if (clientRecord) await publishReport(folder, student, clientRecord, language);
    if (record) await publishReport(folder, student, record, language);
    else await folder.write(join(id, SUBMISSION_FILES.report), log);
  }
  const { compare } = new Intl.Collator(language);
  studentGrades.sort((a, b) => compare(a.student.name, b.student.name));
  const run = studentGrades.filter(({ outcome }) => outcome.status !== 'pending');
  const appeals = new Set(run.flatMap(({ student }) => overrides.appealsOf(student.id)));
  const remarks = [...overrides.remarks, ...rulingRemarks(run, appeals, effects)];
  return { title, parts, fullMark: outOfIn(all), clauses, studentGrades, remarks };
}
