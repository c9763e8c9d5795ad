import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { renderGradesCsv } from '../../../reports/class/csv.js';
import { CLASS_FILES, type ClassReport, type Student } from '../../../reports/class/model.js';
import { renderClassPage } from '../../../reports/class/page.js';
import type { WrittenFile } from '../../../reports/class/terminal.js';
import { renderJson } from '../../../reports/json.js';
import { defineTexts, type Language, type Message } from '../../../text/messages.js';
import { givenIn } from '../review/given.js';
import { publishMarking } from '../review/publish-marking.js';
import { publishSimilarity } from '../similarity/publish.js';
import type { ClassFolder } from './class-folder.js';
import { feedbackZip, prefixFor } from './feedback.js';
import { fillWorksheet, settledInMoodle, someOf } from './fill-worksheet.js';
import { readFillings } from './filled-cells.js';
import { type Marks, marksTemplate } from './marks.js';
import { type Matches, matchRows } from './match-rows.js';
import { publishStudents } from './publish-students.js';
import { readSheets, type TeacherFiles } from './teacher-files.js';
import { readWorksheet } from './worksheet.js';

const texts = defineTexts('grading.publish', {
  noFeedback: {
    en: 'Not in feedback.zip, since Moodle’s number for them is not known: {names}.',
    es: 'No van en feedback.zip, porque no se conoce su número de Moodle: {names}.',
  },
  stale: {
    en: '{path} is from an earlier run. Give --worksheet again before you upload it.',
    es: '{path} es de una ejecución anterior. Indica de nuevo --worksheet antes de subirlo.',
  },
});

interface Published {
  readonly report: ClassReport;
  readonly written: readonly WrittenFile[];
}

/** Once the teacher has written in it, it only gains the rows of late submissions and the columns of new criteria. */
async function marksFile(
  { roster }: ClassFolder,
  marks: Marks,
  students: Student[],
  language: Language,
): Promise<string | undefined> {
  if (marks.byId.size === 0 && marks.remarks.length === 0)
    return marksTemplate({ ...roster, students }, language);
  return marks.completed(language);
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
  const { worksheet, marks, overrides } = await readSheets(files, out, roster);
  const matches = worksheet && matchRows(roster.students, worksheet);
  const fillings = await readFillings(out);
  const earlier = [join(out, CLASS_FILES.worksheet)].filter((path) => !worksheet && existsSync(path));
  // A download is often deleted, and the filled copy has its dates.
  const copy = roster.policy?.late && earlier[0] && (await readWorksheet(earlier[0]));
  const dated = copy ? matchRows(roster.students, copy) : matches;
  const settled = new Set(worksheet && matches && settledInMoodle(worksheet, matches, fillings));
  const given = await givenIn(folder, files.starter);
  const graded = await publishStudents(
    folder,
    { marks, overrides, dated, settledInMoodle: settled },
    language,
  );
  const students = graded.studentGrades.map(({ student }) => student);
  const filled = worksheet && matches && fillWorksheet(worksheet, graded, matches, fillings);
  // Before the worksheet, which could otherwise hold a grade that the bench does not know for its own.
  if (filled) await folder.write(CLASS_FILES.filled, renderJson(filled.fillings));
  const similarity = await publishSimilarity(folder, { ...files, matches }, language);
  const remarks = [
    ...graded.remarks,
    ...(filled?.remarks ?? []),
    ...earlier.map((path) => texts.stale({ path })),
    ...withoutFeedback(students, matches),
    ...marks.remarks,
    ...similarity.remarks,
    ...told,
  ];
  const report = { ...graded, remarks };

  const contents: Record<WrittenFile, string | Buffer | undefined> = {
    page: renderClassPage(report, language, similarity.isWritten),
    marking: undefined,
    similarityPage: undefined,
    grades: renderGradesCsv(report, language),
    marks: files.marks === undefined ? await marksFile(folder, marks, students, language) : undefined,
    worksheet: filled?.csv,
    feedback: await feedbackZip(report, { out, matches, overruled: filled?.overruled, language }),
  };
  const alreadyThere: Partial<Record<WrittenFile, boolean>> = {
    marking: true,
    marks: files.marks === undefined,
    similarityPage: similarity.isWritten,
  };
  const written: WrittenFile[] = [];
  for (const [file, content] of Object.entries(contents) as [WrittenFile, string | Buffer | undefined][]) {
    if (content !== undefined) await folder.write(CLASS_FILES[file], content);
    if (content !== undefined || alreadyThere[file]) written.push(file);
  }
  await publishMarking(folder, report, files.marks ?? join(out, CLASS_FILES.marks), given, language);
  return { report, written };
}
