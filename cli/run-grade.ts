import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { availableParallelism, totalmem } from 'node:os';
import { join, parse, relative, resolve } from 'node:path';
import { DIALECT_SCHEMA } from '../bots/ruleta/dialect-file.js';
import type { Bench } from '../conformance/grading/examine.js';
import { gradeClass } from '../conformance/grading/grade-class.js';
import { type Input, openInput } from '../conformance/grading/input/submissions.js';
import { MEGABYTE } from '../conformance/grading/limits.js';
import { readOverrides } from '../conformance/grading/override.js';
import { ClassFolder, type Roster } from '../conformance/grading/results/class-folder.js';
import { someOf } from '../conformance/grading/results/fill-worksheet.js';
import { readPapers, type TeacherFiles } from '../conformance/grading/results/publish.js';
import { defineTexts, UserError } from '../protocol/text.js';
import { CLASS_FILES } from '../reports/class/model.js';
import { ClassProgress, print } from './class-progress.js';
import { EXIT } from './exit.js';
import { type BenchFlags, loadBench, withSandbox } from './grading-bench.js';
import { chosenLanguage } from './language.js';
import { publishClass } from './merge-classes.js';

/** A run mostly waits for its server. */
const JOBS_FOR_A_CORE = 4;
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
  interrupted: {
    en: 'Interrupted. What was finished is saved: repeat the command to go on.',
    es: 'Interrumpido. Lo terminado está guardado: repite el comando para continuar.',
  },
});

export interface Shard {
  readonly index: number;
  readonly count: number;
}

export interface GradeFlags extends BenchFlags, TeacherFiles {
  readonly out: string;
  readonly overrides?: string;
  readonly jobs?: number;
  readonly shard?: Shard;
  readonly retry?: boolean;
  readonly maxUnjudged: number;
  readonly sandbox: boolean;
}

function usualJobs(): number {
  return Math.max(
    1,
    Math.min(JOBS_FOR_A_CORE * availableParallelism(), Math.floor(totalmem() / MEMORY_FOR_A_JOB)),
  );
}

async function grade(
  path: string,
  input: Input,
  unconfined: Bench,
  roster: Roster,
  flags: GradeFlags,
): Promise<void> {
  const { out, shard: { index, count } = { index: 1, count: 1 } } = flags;
  const runsCode = input.submissions.some(({ source }) => 'list' in source);
  const isExposed = runsCode && !flags.sandbox;
  if (isExposed && (flags.jobs ?? 1) > 1) throw new UserError(texts.oneAtATime());
  const jobs = isExposed ? 1 : (flags.jobs ?? usualJobs());

  await readPapers(flags, out, roster);
  const usualOverrides = join(out, CLASS_FILES.overrides);
  const overridesFolder = flags.overrides ?? [usualOverrides].find(existsSync);
  const overrides =
    overridesFolder === undefined
      ? undefined
      : await readOverrides(overridesFolder, roster.students, DIALECT_SCHEMA);
  const secrets = [path, out, flags.worksheet, flags.marks, flags.overrides];
  const bench = runsCode && flags.sandbox ? await withSandbox(unconfined, secrets) : unconfined;
  const folder = await ClassFolder.create(out, roster);
  if (overridesFolder === undefined) await mkdir(usualOverrides, { recursive: true });

  const submissions = input.submissions.filter((_, position) => position % count === index - 1);
  print(texts.starting({ count: submissions.length, jobs }));
  if (isExposed) print(texts.unconfined());
  const progress = new ClassProgress(submissions.length);
  const { onStart, onEnd } = progress;
  const retry = flags.retry ?? false;
  await gradeClass(submissions, {
    bench,
    folder,
    overrides: overrides?.byId ?? new Map(),
    jobs,
    retry,
    language: chosenLanguage(),
    onStart,
    onEnd,
  });
  progress.end();
  if (bench.signal.aborted) {
    print(texts.interrupted());
    process.exitCode = EXIT.notJudged;
    return;
  }
  const ignored = input.ignored.length > 0 ? [texts.ignored({ names: someOf(input.ignored) })] : [];
  await publishClass(folder, flags, [...(overrides?.remarks ?? []), ...ignored], submissions);
}

export async function runGrade(path: string, flags: GradeFlags): Promise<void> {
  const { out, maxUnjudged } = flags;
  if (relative(path, out) === '') throw new UserError(texts.sameFolder());
  const { bench, settings, parts } = await loadBench(flags);
  const input = await openInput(path, {
    defaultPort: bench.port,
    out,
    reservedNames: Object.values(CLASS_FILES),
  });
  const students = input.submissions.map(({ source: _, ...student }) => student);
  const title = parse(resolve(path)).base.replace(/\.(?:zip|csv)$/i, '');
  try {
    await grade(path, input, bench, { format: 1, title, settings, maxUnjudged, parts, students }, flags);
  } finally {
    input.close();
  }
}
