import { existsSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { renderGradesCsv } from '../../../reports/class/csv.js';
import { renderLogPage } from '../../../reports/class/log-page.js';
import {
  CLASS_FILES,
  type ClassReport,
  type ClauseHeading,
  outOfIn,
  type Student,
  type StudentGrade,
  SUBMISSION_FILES,
} from '../../../reports/class/model.js';
import { renderClassPage } from '../../../reports/class/page.js';
import type { WrittenFile } from '../../../reports/class/terminal.js';
import { renderHtml } from '../../../reports/html.js';
import { renderJson } from '../../../reports/json.js';
import type { RunRecord } from '../../../reports/record.js';
import { readTextFile } from '../../../settings/text-file.js';
import { defineTexts, type Language, type Message, say, UserError } from '../../../text/messages.js';
import { MAX_TABLE_BYTES } from '../input/table-file.js';
import type { ClassFolder, Roster } from './class-folder.js';
import { feedbackZip, prefixFor } from './feedback.js';
import { fillWorksheet, someOf } from './fill-worksheet.js';
import { readFillings } from './filled-cells.js';
import { type Marks, marksTemplate, NO_MARKS, readMarks } from './marks.js';
import { type Matches, matchRows } from './match-rows.js';
import { studentGradeOf } from './student-grade.js';
import { readWorksheet, type Worksheet } from './worksheet.js';

const texts = defineTexts('grading.publish', {
  ownWorksheet: {
    en: '{path} is where the filled worksheet goes. Give the one that you downloaded, kept somewhere else.',
    es: '{path} es donde se escribe la hoja rellenada. Indica la que descargaste, guardada en otro sitio.',
  },
  noFeedback: {
    en: 'Not in feedback.zip, since Moodle’s number for them is not known: {names}.',
    es: 'No van en feedback.zip, porque no se conoce su número de Moodle: {names}.',
  },
  stale: {
    en: '{path} is from an earlier run. Give --worksheet again before you upload it.',
    es: '{path} es de una ejecución anterior. Indica de nuevo --worksheet antes de subirlo.',
  },
});

export interface TeacherFiles {
  readonly worksheet?: string | undefined;
  readonly marks?: string | undefined;
}

interface TeacherSheets {
  readonly worksheet: Worksheet | undefined;
  readonly marks: Marks;
}

interface Published {
  readonly report: ClassReport;
  readonly written: readonly WrittenFile[];
}

/** Also called before the run, so that a mistake in them shows at once, and while the `earlier` roster stands. */
export async function readSheets(
  files: TeacherFiles,
  out: string,
  roster: Roster,
  earlier = roster,
): Promise<TeacherSheets> {
  const worksheet = files.worksheet === undefined ? undefined : await readWorksheet(files.worksheet);
  const filled = await realpath(join(out, CLASS_FILES.worksheet)).catch(() => undefined);
  if (files.worksheet !== undefined && (await realpath(files.worksheet)) === filled)
    throw new UserError(texts.ownWorksheet({ path: files.worksheet }));
  const marks = files.marks ?? [join(out, CLASS_FILES.marks)].find(existsSync);
  return { worksheet, marks: marks === undefined ? NO_MARKS : await readMarks(marks, roster, earlier.parts) };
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

/** Rendering is slow, so a report in this language is kept: saving a new result removes the old one. */
export async function publishReport(
  folder: ClassFolder,
  { id, name }: Student,
  record: RunRecord,
  language: Language,
): Promise<void> {
  const file = join(id, record.judged ? SUBMISSION_FILES.clientReport : SUBMISSION_FILES.report);
  const earlier = await readFile(join(folder.path, file), 'latin1').catch(() => '');
  if (!earlier.includes(`<html lang="${language}"`))
    await folder.write(file, renderHtml(record, language, { student: name }));
}

/** Writes each student's pages. Only one record is in memory at a time. */
async function publishStudents(
  folder: ClassFolder,
  marks: Marks,
  language: Language,
): Promise<Omit<ClassReport, 'remarks'>> {
  const { title, students, maxUnjudged, parts: all } = folder.roster;
  const anyByHand = [...marks.byId.values()].some(({ points }) =>
    all.some(({ id, byHand }) => byHand && points.has(id)),
  );
  const parts = all.filter(({ byHand }) => anyByHand || !byHand);
  const studentGrades: StudentGrade[] = [];
  let clauses: ClauseHeading[] = [];
  for (const student of students) {
    const { id } = student;
    const result = await folder.resultOf(id);
    const record = result?.hasRecord ? await folder.recordOf(id) : undefined;
    const clientRecord = result && (await folder.clientRecordOf(id, result));
    const studentGrade = studentGradeOf(
      student,
      { result, record, clientRecord, mark: marks.byId.get(id) },
      parts,
      maxUnjudged,
    );
    studentGrades.push(studentGrade);
    if (!result) continue;
    if (record && clauses.length === 0) clauses = headingsOf(record);
    const log = renderLogPage(studentGrade, language);
    await folder.write(join(id, SUBMISSION_FILES.log), log);
    if (clientRecord) await publishReport(folder, student, clientRecord, language);
    if (record) await publishReport(folder, student, record, language);
    else await folder.write(join(id, SUBMISSION_FILES.report), log);
  }
  const { compare } = new Intl.Collator(language);
  return {
    title,
    parts,
    fullMark: outOfIn(all),
    clauses,
    studentGrades: studentGrades.sort((a, b) => compare(a.student.name, b.student.name)),
  };
}

/** Once the teacher has written in it, it only gains the rows of late submissions. */
async function marksFile(
  { path, roster }: ClassFolder,
  marks: Marks,
  students: Student[],
  language: Language,
): Promise<string | undefined> {
  if (marks.byId.size === 0 && marks.remarks.length === 0)
    return marksTemplate({ ...roster, students }, language);
  if (marks.missingRows === '') return undefined;
  const theirs = await readTextFile(join(path, CLASS_FILES.marks), MAX_TABLE_BYTES);
  return `\ufeff${theirs.replace(/\n*$/, '\n').replaceAll('\n', '\r\n')}${marks.missingRows}`;
}

function withoutFeedback(students: readonly Student[], matches: Matches | undefined): Message[] {
  const ids = students.filter((student) => !prefixFor(student, matches)).map(({ id }) => id);
  const isForMoodle = matches !== undefined || ids.length < students.length;
  return isForMoodle && ids.length > 0 ? [texts.noFeedback({ names: someOf(ids) })] : [];
}

/** Writes all that people read, from the results in the folder. It runs nothing. */
export async function publish(
  folder: ClassFolder,
  files: TeacherFiles,
  language: Language,
  told: readonly Message[] = [],
): Promise<Published> {
  const { path: out, roster } = folder;
  const { worksheet, marks } = await readSheets(files, out, roster);
  const graded = await publishStudents(folder, marks, language);
  const students = graded.studentGrades.map(({ student }) => student);
  const matches = worksheet && matchRows(students, worksheet);
  const filled = worksheet && matches && fillWorksheet(worksheet, graded, matches, await readFillings(out));
  // Before the worksheet, which could otherwise hold a grade that the bench does not know for its own.
  if (filled) await folder.write(CLASS_FILES.filled, renderJson(filled.fillings));
  const earlier = [join(out, CLASS_FILES.worksheet)].filter((path) => !filled && existsSync(path));
  const remarks = [
    ...(filled?.remarks ?? []),
    ...earlier.map((path) => texts.stale({ path })),
    ...withoutFeedback(students, matches),
    ...marks.remarks,
    ...told,
  ];
  const report = { ...graded, remarks };

  const contents: Record<WrittenFile, string | Buffer | undefined> = {
    page: renderClassPage(report, language),
    grades: renderGradesCsv(report, language),
    marks: files.marks === undefined ? await marksFile(folder, marks, students, language) : undefined,
    worksheet: filled?.csv,
    feedback: await feedbackZip(report, { out, matches, overruled: filled?.overruled, language }),
  };
  const written: WrittenFile[] = [];
  for (const [file, content] of Object.entries(contents) as [WrittenFile, string | Buffer | undefined][]) {
    if (content !== undefined) await folder.write(CLASS_FILES[file], content);
    if (content !== undefined || (file === 'marks' && files.marks === undefined)) written.push(file);
  }
  return { report, written };
}
