import { ClassFolder } from '../conformance/class/results/class-folder.js';
import { withLock } from '../conformance/class/results/lock.js';
import { jointRoster, mergeInto } from '../conformance/class/results/merge.js';
import { publish, readSheets, type TeacherFiles } from '../conformance/class/results/publish.js';
import type { Student, StudentGrade } from '../reports/class/model.js';
import { renderClassSummary } from '../reports/class/terminal.js';
import { defineTexts, type Message, UserError } from '../text/messages.js';
import { recalledPaths, savedPaths } from './class-options.js';
import { EXIT } from './exit.js';
import { chosenLanguage, flaggedLanguage } from './language.js';

const texts = defineTexts('grade.merge', {
  needsOut: {
    en: 'Give the folders that grade wrote, and with --out the folder to merge them into.',
    es: 'Indica las carpetas que escribió grade, y con --out la carpeta donde juntarlas.',
  },
});

export interface MergeFlags extends TeacherFiles {
  readonly out?: string | undefined;
}

function exitCodeOf(studentGrades: readonly StudentGrade[]): number {
  if (studentGrades.length > 0 && studentGrades.every(({ judged }) => !judged)) return EXIT.notJudged;
  const isFlawless = ({ outcome, judged }: StudentGrade): boolean =>
    outcome.status === 'graded' && judged?.causes.length === 0;
  return studentGrades.every(isFlawless) ? EXIT.ok : EXIT.failed;
}

/** Writes the class's reports and sums them up. The exit code is for the students that were `due`. */
export async function publishClass(
  folder: ClassFolder,
  files: TeacherFiles,
  remarks: readonly Message[],
  due: readonly Student[],
): Promise<void> {
  const language = flaggedLanguage(process.argv) ?? folder.roster.options?.lang ?? chosenLanguage();
  const { report, written } = await publish(folder, files, language, remarks);
  process.stdout.write(renderClassSummary(report, { out: folder.path, written, language }));
  const ids = new Set(due.map(({ id }) => id));
  process.exitCode = exitCodeOf(report.studentGrades.filter(({ student }) => ids.has(student.id)));
}

/** Whether `grade` wrote its results there. */
export async function isClassFolder(path: string): Promise<boolean> {
  return ClassFolder.isAt(path);
}

/** Puts shards together, and writes the class's reports again. One folder alone needs no `out`. */
export async function mergeClasses(folders: readonly string[], flags: MergeFlags): Promise<void> {
  const [first, ...others] = await Promise.all(folders.map((path) => ClassFolder.open(path)));
  const out = flags.out ?? (others.length === 0 ? first?.path : undefined);
  if (!first || out === undefined) throw new UserError(texts.needsOut());
  await withLock(out, async () => {
    const earlier = ClassFolder.isAt(out) ? await ClassFolder.open(out) : undefined;
    const joint = jointRoster([first, ...others]);
    const paths = { ...recalledPaths(first), ...(earlier && recalledPaths(earlier)), ...flags };
    const lang = flaggedLanguage(process.argv) ?? earlier?.roster.options?.lang ?? joint.options?.lang;
    const roster = {
      ...joint,
      options: joint.options && { ...joint.options, worksheet: undefined, lang, ...savedPaths(paths, out) },
      students: [...(earlier?.studentsBesides(joint.students) ?? []), ...joint.students],
    };
    await readSheets(paths, out, roster, earlier?.roster);
    await publishClass(await mergeInto(out, roster, [first, ...others]), paths, [], joint.students);
  });
}
