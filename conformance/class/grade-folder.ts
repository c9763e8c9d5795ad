// What `grade` does: from the teacher's input to a folder of results.

import { mkdir } from 'node:fs/promises';
import { availableParallelism, totalmem } from 'node:os';
import { join, parse, relative, resolve } from 'node:path';
import type { Ending } from '../../bots/commands.js';
import { CLASS_FILES } from '../../reports/class/model.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { type Assignment, type Judge, loadAssignment, withSandbox } from './class-setup.js';
import { acceptEdits } from './edited-files.js';
import { formerSettingsOf } from './former-results.js';
import { gradeClass } from './grade-class.js';
import { type Input, openInput } from './input/submissions.js';
import { MEGABYTE } from './limits.js';
import { publishClass } from './merge-classes.js';
import type { Overrides } from './override.js';
import { ClassProgress } from './progress.js';
import { ClassFolder, type Roster } from './results/class-folder.js';
import { someOf } from './results/fill-worksheet.js';
import { withLock } from './results/lock.js';
import { readSheets } from './results/teacher-files.js';
import {
  type ClassOptions,
  editedFiles,
  recalledOptions,
  savedCopies,
  savedOptions,
  typedForm,
  USUAL,
  usualMaxUnjudged,
} from './saved-options.js';
import { withScratch } from './scratch.js';
import { checkCompared } from './similarity/publish.js';
import type { TeacherConsole } from './teacher-console.js';

/** A run mostly waits for its server. */
const JOBS_FOR_A_CORE = 4;
const OPEN_FOR_A_JOB = 4;
const MEMORY_FOR_A_JOB = 768 * MEGABYTE;

const texts = defineTexts('grade.run', {
  oneAtATime: {
    en: 'With --no-sandbox all the servers share one port, so --jobs must be 1.',
    es: 'Con --no-sandbox todos los servidores comparten puerto, así que --jobs debe ser 1.',
  },
  sameFolder: {
    en: '--out must not be the folder of the submissions itself.',
    es: '--out no puede ser la propia carpeta de las entregas.',
  },
  starting: {
    en: 'Submissions to grade: {count}, up to {jobs} at a time. After Ctrl-C, the same command goes on.',
    es: 'Entregas por calificar: {count}, hasta {jobs} a la vez. Tras Ctrl-C, el mismo comando continúa.',
  },
  unconfined: {
    en: 'No sandbox: the students’ code can read and change all that you can.',
    es: 'Sin aislamiento: el código del alumnado puede leer y cambiar lo mismo que tú.',
  },
  ignored: { en: 'Not taken for submissions: {names}.', es: 'No se han tomado por entregas: {names}.' },
  recalled: {
    en: 'As this class was graded before: {options} (--reset forgets them).',
    es: 'Como se calificó antes esta clase: {options} (--reset las olvida).',
  },
  unknownOptions: {
    en: '{out} does not say which options it was graded with, and they were others. Give its --policy, --dialect and other options again. Add --reset to judge the whole class anew under those that you give.',
    es: '{out} no dice con qué opciones se calificó, y eran otras. Indica de nuevo sus --policy, --dialect y demás opciones. Añade --reset para evaluar otra vez a toda la clase con las que indiques.',
  },
  former: {
    en: 'What an earlier version judged is kept. To judge the whole class with this one, give its options again with --reset.',
    es: 'Se conserva lo que evaluó una versión anterior. Para evaluar a toda la clase con esta, indica de nuevo sus opciones con --reset.',
  },
  anew: {
    en: 'The whole class is judged anew: the bench’s version, or what it sends to the servers, is not as it was.',
    es: 'Se evalúa de nuevo a toda la clase: ha cambiado la versión del banco, o lo que envía a los servidores.',
  },
  otherGame: {
    en: '{out} holds a class of "{earlier}", not of "{game}". Give another --out, or add --reset to judge that class anew.',
    es: '{out} contiene una clase de "{earlier}", no de "{game}". Indica otro --out, o añade --reset para evaluarla de nuevo.',
  },
  editedModule: {
    en: '{path}, or a file that it uses, has changed since this class was graded. Give --{flag} again to judge the whole class anew. To take in only your marks, run "report {out}".',
    es: '{path}, o un archivo que usa, ha cambiado desde que se calificó esta clase. Indica de nuevo --{flag} para evaluar otra vez a toda la clase. Para incorporar solo tus puntos, ejecuta "report {out}".',
  },
  earlier: {
    en: 'Not in this input, and still in the class: {names}. They are judged again only if you give them again. To drop one, delete its folder among the results.',
    es: 'No están en esta entrada, y siguen en la clase: {names}. Solo se evalúan de nuevo si vuelves a indicarlas. Para quitar una, borra su carpeta de los resultados.',
  },
  interrupted: {
    en: 'Interrupted. What was finished is saved: repeat the command to go on.',
    es: 'Interrumpido. Lo terminado está guardado: repite el comando para continuar.',
  },
});

export interface Shard {
  readonly index: number;
  readonly count: number;
}

export interface GradeFlags extends ClassOptions {
  readonly out: string;
  readonly jobs?: number;
  readonly shard?: Shard;
  readonly retry?: boolean;
  readonly reset?: boolean;
  readonly sandbox: boolean;
}

/** So many submissions, or as many as fit in memory. */
function fitting(wanted: number): number {
  // A container has a limit of its own.
  const bytes = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.max(1, Math.min(wanted, Math.floor(bytes / MEMORY_FOR_A_JOB)));
}

interface Run {
  readonly assignment: Assignment;
  readonly teacher: TeacherConsole;
  readonly path: string;
  readonly input: Input;
  readonly roster: Roster;
  readonly overrides: Overrides;
  readonly scratch: string;
  readonly remarks: readonly Message[];
}

async function grade(
  { assignment, teacher, path, input, roster, overrides, scratch, remarks }: Run,
  flags: GradeFlags,
): Promise<Ending> {
  const { out, shard: { index, count } = { index: 1, count: 1 } } = flags;
  const { bench: unconfined, moduleFiles } = assignment;
  const runsCode = input.submissions.some(({ source }) => 'list' in source);
  const isExposed = runsCode && !flags.sandbox;
  if (isExposed && (flags.jobs ?? 1) > 1) throw new UserError(texts.oneAtATime());
  const jobs = isExposed ? 1 : (flags.jobs ?? fitting(JOBS_FOR_A_CORE * availableParallelism()));

  const secrets = [path, out, flags.worksheet, flags.marks, flags.overrides, flags.earlier, ...moduleFiles];
  const bench = runsCode && flags.sandbox ? await withSandbox(unconfined, secrets) : unconfined;
  const folder = await ClassFolder.create(out, roster);
  if (flags.overrides === undefined) await mkdir(join(out, CLASS_FILES.overrides), { recursive: true });

  const submissions = input.submissions.filter((_, position) => position % count === index - 1);
  teacher.print(texts.starting({ count: submissions.length, jobs }));
  if (isExposed) teacher.print(texts.unconfined());
  const progress = new ClassProgress(submissions.length, teacher);
  const { onStart, onEnd } = progress;
  const retry = flags.retry ?? false;
  await gradeClass(submissions, {
    bench,
    folder,
    scratch,
    overrides: overrides.byId,
    jobs,
    open: jobs === 1 ? 1 : Math.max(jobs, fitting(OPEN_FOR_A_JOB * jobs)),
    retry,
    language: flags.lang ?? teacher.language,
    onStart,
    onEnd,
  });
  progress.end();
  if (bench.signal.aborted) {
    teacher.print(texts.interrupted());
    return 'notJudged';
  }
  return publishClass(folder, flags, remarks, submissions, teacher);
}

function naming(text: typeof texts.ignored, names: readonly string[]): Message[] {
  return names.length > 0 ? [text({ names: someOf(names) })] : [];
}

/** A class is judged anew only where the teacher has asked for what changes it. */
function refuseUnaskedChange(
  earlier: Roster,
  isFormerKept: boolean,
  { remembered }: Assignment,
  given: GradeFlags,
  flags: GradeFlags,
): void {
  const { out } = given;
  if (earlier.game !== remembered.game)
    throw new UserError(texts.otherGame({ out, earlier: earlier.game, game: remembered.game }));
  if (!earlier.options && earlier.settings !== remembered.settings && !isFormerKept)
    throw new UserError(texts.unknownOptions({ out }));
  for (const flag of ['game', 'cases'] as const)
    if (given[flag] === undefined && earlier.modules?.[flag] !== remembered.modules?.[flag])
      throw new UserError(texts.editedModule({ flag, path: flags[flag] ?? '', out }));
}

/** Nothing in the folder changes until all that the teacher gave has been checked. */
async function gradeInto(
  path: string,
  given: GradeFlags,
  judge: Judge,
  teacher: TeacherConsole,
  scratch: string,
): Promise<Ending> {
  const { out, reset } = given;
  const earlier = await ClassFolder.open(out).catch((error: unknown) => {
    if (ClassFolder.isAt(out) && !reset) throw error;
    return undefined;
  });
  const kept = reset ? undefined : earlier;
  const recalled = kept ? await recalledOptions(kept, scratch) : {};
  const edited = kept ? await editedFiles(kept, given) : {};
  const edits = await acceptEdits(judge, { ...USUAL, ...recalled, ...given }, edited);
  const flags = { ...USUAL, ...recalled, ...edited, ...given };
  const options = typedForm(recalled, given, { ...USUAL, game: judge.usualGame });
  if (options !== '') teacher.print(texts.recalled({ options }));
  const assignment = await loadAssignment(judge, flags);
  const formerSettings = kept && (await formerSettingsOf(kept, assignment, flags.policy));
  if (kept) refuseUnaskedChange(kept.roster, formerSettings !== undefined, assignment, given, flags);

  await checkCompared(given, out);
  const input = await openInput(path, {
    defaultPort: assignment.bench.port,
    out,
    reservedNames: Object.values(CLASS_FILES),
    known: earlier?.roster.students,
  });
  try {
    const students = input.submissions.map(({ source: _, ...student }) => student);
    const others = earlier?.studentsBesides(students) ?? [];
    const title = parse(resolve(path)).base.replace(/\.(?:zip|csv)$/i, '');
    const roster: Roster = {
      format: 1,
      title: earlier && others.length > 0 ? earlier.roster.title : title,
      ...assignment.remembered,
      formerSettings,
      options: { ...(await savedCopies({ ...edited, ...given }, out, kept)), ...savedOptions(flags, out) },
      maxUnjudged: flags.maxUnjudged ?? usualMaxUnjudged(assignment.remembered),
      students: [...others, ...students],
    };
    const { overrides } = await readSheets(flags, out, roster, earlier?.roster, assignment);
    if (earlier && earlier.roster.settings !== roster.settings && !formerSettings)
      teacher.print(texts.anew());
    const remarks = [
      ...edits,
      ...naming(
        texts.earlier,
        others.map(({ id }) => id),
      ),
      ...naming(texts.ignored, input.ignored),
      ...(formerSettings ? [texts.former()] : []),
    ];
    return await grade({ assignment, teacher, path, input, roster, overrides, scratch, remarks }, flags);
  } finally {
    input.close();
  }
}

export async function gradeFolder(
  path: string,
  flags: GradeFlags,
  judge: Judge,
  teacher: TeacherConsole,
): Promise<Ending> {
  if (relative(path, flags.out) === '') throw new UserError(texts.sameFolder());
  const lang = teacher.askedLanguage;
  return withLock(flags.out, () =>
    withScratch((scratch) => gradeInto(path, { ...flags, ...(lang && { lang }) }, judge, teacher, scratch)),
  );
}
