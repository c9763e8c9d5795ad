import { readdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import type { Ending } from '../../bots/commands.js';
import { CLASS_FILES, type Student, type StudentGrade } from '../../reports/class/model.js';
import { renderClassSummary } from '../../reports/class/terminal.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { type Judge, loadAssignment } from './class-setup.js';
import { acceptEdits } from './edited-files.js';
import { ClassFolder, type Roster } from './results/class-folder.js';
import { withLock } from './results/lock.js';
import { jointRoster, mergeInto } from './results/merge.js';
import { publish } from './results/publish.js';
import { readSheets, type TeacherFiles } from './results/teacher-files.js';
import {
  editedFiles,
  recalledOptions,
  recalledPaths,
  savedCopies,
  savedPaths,
  USUAL,
  usualMaxUnjudged,
} from './saved-options.js';
import { withScratch } from './scratch.js';
import { checkCompared } from './similarity/publish.js';
import type { TeacherConsole } from './teacher-console.js';

const texts = defineTexts('grade.merge', {
  needsRun: {
    en: 'With {policy} the servers would be sent something else than they were: its figures, commands, texts or "without" differ, or the game or the version does. Give it to grade, which judges them again.',
    es: 'Con {policy} se enviaría a los servidores algo distinto de lo que recibieron: cambian sus cifras, comandos, textos o "without", o el juego o la versión. Indícala en grade, que los evalúa de nuevo.',
  },
  overridesLeft: {
    en: 'Any appeals in {path} do not count here: only those in {used} do.',
    es: 'Las reclamaciones que haya en {path} no cuentan aquí: solo las de {used}.',
  },
  needsOut: {
    en: 'Give the folders that grade wrote, and with --out the folder to merge them into.',
    es: 'Indica las carpetas que escribió grade, y con --out la carpeta donde juntarlas.',
  },
});

export interface MergeFlags extends TeacherFiles {
  readonly out?: string | undefined;
  readonly policy?: string | undefined;
}

function endingOf(studentGrades: readonly StudentGrade[]): Ending {
  if (studentGrades.length > 0 && studentGrades.every(({ judged }) => !judged)) return 'notJudged';
  const isFlawless = ({ outcome, judged }: StudentGrade): boolean =>
    outcome.status === 'graded' && judged?.causes.length === 0;
  return studentGrades.every(isFlawless) ? 'ok' : 'failed';
}

/** Writes the class's reports and sums them up. The ending is for the students that were `due`. */
export async function publishClass(
  folder: ClassFolder,
  files: TeacherFiles,
  remarks: readonly Message[],
  due: readonly Student[],
  teacher: TeacherConsole,
): Promise<Ending> {
  const language = teacher.askedLanguage ?? folder.roster.options?.lang ?? teacher.language;
  const { report, written } = await publish(folder, files, language, remarks);
  teacher.write(renderClassSummary(report, { out: folder.path, written, language }));
  const ids = new Set(due.map(({ id }) => id));
  return endingOf(report.studentGrades.filter(({ student }) => ids.has(student.id)));
}

/** The roster of a folder under the policy that is given, and its own files as they are now. */
async function underFiles(
  folder: ClassFolder,
  policy: string | undefined,
  out: string,
  judge: Judge,
): Promise<{ joint: Roster; edits: Message[] }> {
  const given = policy === undefined ? {} : { policy };
  const edited = await editedFiles(folder, given);
  const files = { ...edited, ...given };
  const copies = async (): Promise<Roster['options']> => ({
    ...folder.roster.options,
    ...(await savedCopies(files, out, folder)),
  });
  const [changed] = Object.values(files);
  if (changed === undefined)
    return { joint: { ...folder.roster, options: folder.roster.options && (await copies()) }, edits: [] };
  return withScratch(async (scratch) => {
    const options = { ...USUAL, ...(await recalledOptions(folder, scratch)), ...given };
    const edits = await acceptEdits(judge, options, edited);
    const { remembered } = await loadAssignment(judge, { ...options, ...edited });
    if (remembered.settings !== folder.roster.settings)
      throw new UserError(texts.needsRun({ policy: policy ?? changed }));
    const maxUnjudged = options.maxUnjudged ?? usualMaxUnjudged(remembered);
    return { joint: { ...folder.roster, ...remembered, options: await copies(), maxUnjudged }, edits };
  });
}

async function overridesLeft(shards: readonly string[], used: string): Promise<Message[]> {
  const remarks: Message[] = [];
  for (const path of shards.map((shard) => join(shard, CLASS_FILES.overrides)))
    if (relative(path, used) !== '' && (await readdir(path).catch(() => [])).length > 0)
      remarks.push(texts.overridesLeft({ path, used }));
  return remarks;
}

/** Puts shards together, and writes the class's reports again. One folder alone needs no `out`. */
export async function mergeClasses(
  folders: readonly string[],
  { policy, ...flags }: MergeFlags,
  judge: Judge,
  teacher: TeacherConsole,
): Promise<Ending> {
  const [first, ...others] = await Promise.all(folders.map((path) => ClassFolder.open(path)));
  const out = flags.out ?? (others.length === 0 ? first?.path : undefined);
  if (!first || out === undefined) throw new UserError(texts.needsOut());
  return withLock(out, async () => {
    const earlier = ClassFolder.isAt(out) ? await ClassFolder.open(out) : undefined;
    const joined = new ClassFolder(first.path, jointRoster([first, ...others]));
    const { joint, edits } = await underFiles(joined, policy, out, judge);
    const { game, cases, ...files } = recalledPaths(first);
    const paths = { ...files, ...(earlier && recalledPaths(earlier)), ...flags, game, cases };
    const lang = teacher.askedLanguage ?? earlier?.roster.options?.lang ?? joint.options?.lang;
    const roster = {
      ...joint,
      options: joint.options && { ...joint.options, worksheet: undefined, lang, ...savedPaths(paths, out) },
      students: [...(earlier?.studentsBesides(joint.students) ?? []), ...joint.students],
    };
    await checkCompared(flags, out);
    await readSheets(paths, out, roster, earlier?.roster ?? joined.roster);
    return publishClass(
      await mergeInto(out, roster, [first, ...others]),
      paths,
      [...edits, ...(await overridesLeft(folders, paths.overrides ?? join(out, CLASS_FILES.overrides)))],
      joint.students,
      teacher,
    );
  });
}
