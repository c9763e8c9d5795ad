import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { MergeFlags } from '../conformance/class/merge-classes.js';
import { policyFor } from '../conformance/engine/suite.js';
import { SUBMISSION_FILES } from '../reports/class/model.js';
import type { RunRecord } from '../reports/record.js';
import { isModulePath } from '../settings/module-file.js';
import { defineTexts, UserError } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { EXIT, exitCodeOf, explainFailure } from './exit.js';
import { addOwnOptions } from './game-option.js';
import { familyOf } from './games.js';
import { chosenLanguage, recallLanguage, teacherConsole, tell } from './language.js';
import { option } from './options.js';
import {
  FORMATS,
  formatOptions,
  type OutputFiles,
  type OutputFlags,
  outputFilesOf,
  prepareOutputs,
} from './output.js';
import type { CommandDeclaration } from './program.js';

const EACH_RECORD = '{record}';
/** Each with what it names. */
const CLASS_FLAGS = [
  ['out', 'dir'],
  ['worksheet', 'file'],
  ['marks', 'file'],
  ['overrides', 'dir'],
  ['starter', 'dir'],
  ['earlier', 'dir'],
] as const;

const texts = defineTexts('reportCommand', {
  description: {
    en: 'show, score again or compare saved runs; merge a class’s shards',
    es: 'muestra, repuntúa o compara ejecuciones guardadas; junta las partes de una clase',
  },
  records: {
    en: 'files written with --json (of two, the earlier first), or folders written by grade. With several, {{record}} in a report’s name stands for each one’s path without .json',
    es: 'archivos escritos con --json (si son dos, primero el anterior) o carpetas escritas por grade. Con varios, {{record}} en el nombre de un informe es la ruta de cada uno sin .json',
  },
  policy: {
    en: 'score again under this policy file, or "strict" (default: the run’s own policy)',
    es: 'vuelve a puntuar con este archivo de política, o "strict" (por defecto, la de la ejecución)',
  },
  out: { en: 'for folders of grade: where to merge them', es: 'con carpetas de grade: dónde juntarlas' },
  worksheet: {
    en: 'for folders of grade: Moodle’s grading worksheet, to fill in',
    es: 'con carpetas de grade: hoja de calificaciones de Moodle, para rellenarla',
  },
  marks: {
    en: 'for folders of grade: your points by hand and adjustments',
    es: 'con carpetas de grade: tus puntos a mano y correcciones',
  },
  overrides: {
    en: 'for folders of grade: where your appeals are',
    es: 'con carpetas de grade: dónde están tus reclamaciones',
  },
  starter: {
    en: 'for folders of grade: code that you gave out, which never counts as similarity',
    es: 'con carpetas de grade: código que repartiste, que nunca cuenta como parecido',
  },
  earlier: {
    en: 'for folders of grade: past submissions to compare with',
    es: 'con carpetas de grade: entregas pasadas con las que comparar',
  },
  asJudged: {
    en: '{path} is the run as it was judged. With your weights, appeals and points it is {graded}.',
    es: '{path} es la ejecución tal como se evaluó. Con tus pesos, reclamaciones y puntos es {graded}.',
  },
  verbose: { en: 'show every failure and every change', es: 'muestra todos los fallos y todos los cambios' },
  otherGame: {
    en: '{path} is a run of "{game}", which this version cannot score.',
    es: '{path} es una ejecución de "{game}", que esta versión no sabe puntuar.',
  },
  twoGames: {
    en: 'A run of "{earlier}" cannot be compared with a run of "{later}".',
    es: 'No se puede comparar una ejecución de "{earlier}" con una de "{later}".',
  },
  notAClass: {
    en: '{path} is not a folder that grade wrote. Only those can be merged, or take a class’s options, such as --out and --worksheet.',
    es: '{path} no es una carpeta escrita por grade. Solo esas se pueden juntar o admiten las opciones de una clase, como --out y --worksheet.',
  },
  notForAClass: {
    en: '--{flag} is for run records, not for the folders of grade. Each submission’s folder has one, graded.json.',
    es: '--{flag} es para registros de ejecución, no para carpetas de grade. La carpeta de cada entrega tiene uno, graded.json.',
  },
  oneName: {
    en: '--{format} names one file for {count} records. Put {mark} in the name, as in "{mark}.html".',
    es: '--{format} nombra un solo archivo para {count} registros. Pon {mark} en el nombre, como en "{mark}.html".',
  },
});

interface ReportFlags extends OutputFlags, MergeFlags {
  readonly verbose?: boolean;
}

interface Job {
  readonly paths: readonly string[];
  readonly files: OutputFiles;
  /** The files that no report may replace. */
  readonly inputs: readonly (string | undefined)[];
  readonly verbose: boolean;
  read(path: string): Promise<RunRecord>;
}

async function readUnder(policyName: string | undefined, path: string): Promise<RunRecord> {
  const record = await (await import('../reports/record-file.js')).readRecord(path);
  if (policyName === undefined) return record;
  const { namingPolicy, recordedSuite, rescore } = await import('../conformance/engine/rescore.js');
  const { game, invocation } = record;
  // A module is code, and a record never gets to choose what is run.
  const isOfAModule = invocation.some((word, at) => invocation[at - 1] === '--game' && isModulePath(word));
  const builtIn = isOfAModule ? (record.extends ?? '') : game;
  const suite = await familyOf(builtIn)?.suite(builtIn);
  if (!suite && !isOfAModule) throw new UserError(texts.otherGame({ path, game }));
  const { figures, ...recorded } = recordedSuite(record);
  const own = {
    ...suite,
    ...recorded,
    figures: { ...figures, ...suite?.figures, ...(isOfAModule && figures) },
  };
  const policy = await policyFor(
    suite && !isOfAModule && !invocation.includes('--cases') ? suite : own,
    policyName,
  );
  return { ...rescore(record, policy, path), invocation: namingPolicy(invocation, policyName) };
}

function filesFor(path: string, files: OutputFiles): OutputFiles {
  const stem = path.replace(/\.json$/i, '');
  return Object.fromEntries(FORMATS.map((format) => [format, files[format]?.split(EACH_RECORD).join(stem)]));
}

/** One run, or what has changed since an earlier one. */
async function reportOne(path: string, earlierPath: string | undefined, job: Job): Promise<number> {
  const outputs = await prepareOutputs(filesFor(path, job.files), job.inputs);
  await outputs.withdrawOldResults(chosenLanguage());
  const earlier = earlierPath === undefined ? undefined : await job.read(earlierPath);
  const record = await job.read(path);
  if (earlier && earlier.game !== record.game)
    throw new UserError(texts.twoGames({ earlier: earlier.game, later: record.game }));

  const [{ renderTerminal }, { renderChanges }, { styleOf }] = await Promise.all([
    import('../reports/terminal.js'),
    import('../reports/terminal/changes.js'),
    import('./screen.js'),
  ]);
  const options = { language: chosenLanguage(), verbose: job.verbose, ...styleOf(outputs.human) };
  outputs.human.write(earlier ? renderChanges(earlier, record, options) : renderTerminal(record, options));
  await outputs.write(record, options.language, { earlier });
  return exitCodeOf(record);
}

/** A line for each run. One that cannot be read does not cost the others their reports. */
async function reportEach({ paths, files, inputs, read }: Job): Promise<number> {
  const format = FORMATS.find((name) => files[name]?.includes(EACH_RECORD) === false);
  if (format) throw new UserError(texts.oneName({ format, count: paths.length, mark: EACH_RECORD }));
  const language = chosenLanguage();
  const { Translator } = await import('../reports/translator.js');
  const codes: number[] = [];
  for (const path of paths) {
    try {
      const outputs = await prepareOutputs(filesFor(path, files), inputs);
      await outputs.withdrawOldResults(language);
      const record = await read(path);
      outputs.human.write(`${plainText(path)}\t${new Translator(record, language).headline()}\n`);
      await outputs.write(record, language);
      codes.push(exitCodeOf(record));
    } catch (error) {
      codes.push(explainFailure(error));
    }
  }
  return [EXIT.usage, EXIT.failed, EXIT.notJudged].find((code) => codes.includes(code)) ?? EXIT.ok;
}

/** Whether the user means classes. What mixes them with records, or with the flags of records, is refused. */
async function areClasses(
  paths: readonly string[],
  flags: ReportFlags,
  files: OutputFiles,
): Promise<boolean> {
  const { ClassFolder } = await import('../conformance/class/results/class-folder.js');
  const isClass = paths.map((path) => ClassFolder.isAt(path));
  if (!isClass.includes(true) && CLASS_FLAGS.every(([name]) => flags[name] === undefined)) return false;
  await recallLanguage(flags.out === undefined ? paths : [flags.out, ...paths]);
  const path = paths[isClass.indexOf(false)];
  if (path !== undefined) throw new UserError(texts.notAClass({ path }));
  const flag = FORMATS.find((format) => files[format] !== undefined);
  if (flag) throw new UserError(texts.notForAClass({ flag }));
  return true;
}

async function runReport(paths: readonly string[], flags: ReportFlags): Promise<void> {
  const files = outputFilesOf(flags);
  if (await areClasses(paths, flags, files)) {
    const { mergeClasses } = await import('../conformance/class/merge-classes.js');
    const judge = (await import('./grade.js')).classJudge(new AbortController().signal);
    process.exitCode = EXIT[await mergeClasses(paths, flags, judge, teacherConsole())];
    return;
  }
  const [only = '', ...others] = paths;
  const graded = join(dirname(only), SUBMISSION_FILES.graded);
  if (others.length === 0 && basename(only) === SUBMISSION_FILES.record && existsSync(graded))
    process.stderr.write(`${plainText(tell(texts.asJudged({ path: only, graded })))}\n`);
  const read = (path: string) => readUnder(flags.policy, path);
  const job = { paths, files, read, inputs: [...paths, flags.policy], verbose: flags.verbose ?? false };
  const last = paths.at(-1);
  const wantsEach = paths.length > 1 && FORMATS.some((format) => files[format]?.includes(EACH_RECORD));
  process.exitCode =
    last === undefined || paths.length > 2 || wantsEach
      ? await reportEach(job)
      : await reportOne(last, paths.at(-2), job);
}

export const report: CommandDeclaration = (program) => {
  const command = program
    .command('report')
    .description(tell(texts.description()))
    .argument('<record...>', tell(texts.records()))
    .addOption(option('--policy <file>', texts.policy()))
    .addOption(option('--verbose', texts.verbose()));
  for (const format of formatOptions()) command.addOption(format);
  for (const [name, value] of CLASS_FLAGS) command.addOption(option(`--${name} <${value}>`, texts[name]()));
  command.action(runReport);
  return { command, complete: () => addOwnOptions(command, 'report') };
};
