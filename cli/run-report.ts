import { rescore } from '../conformance/engine/rescore.js';
import { policyFor } from '../conformance/engine/suite-value.js';
import type { RunRecord } from '../reports/record.js';
import { readRecord } from '../reports/record-file.js';
import { renderChanges } from '../reports/terminal/changes.js';
import { renderTerminal } from '../reports/terminal.js';
import { Translator } from '../reports/translator.js';
import { defineTexts, UserError } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { EXIT, exitCodeOf, explainFailure } from './exit.js';
import { familyOf } from './games.js';
import { chosenLanguage } from './language.js';
import { isClassFolder, type MergeFlags, mergeClasses } from './merge-classes.js';
import { FORMATS, type OutputFiles, type OutputFlags, outputFilesOf, prepareOutputs } from './output.js';
import { styleOf } from './screen.js';

const EACH_RECORD = '{record}';
const CLASS_FLAGS = ['out', 'worksheet', 'marks'] as const;

const texts = defineTexts('runReport', {
  otherGame: {
    en: '{path} is a run of "{game}", which this version cannot score.',
    es: '{path} es una ejecución de "{game}", que esta versión no sabe puntuar.',
  },
  twoGames: {
    en: 'A run of "{earlier}" cannot be compared with a run of "{later}".',
    es: 'No se puede comparar una ejecución de "{earlier}" con una de "{later}".',
  },
  notAClass: {
    en: '{path} is not a folder that grade wrote. Only those can be merged, or take --out, --worksheet and --marks.',
    es: '{path} no es una carpeta escrita por grade. Solo esas se pueden juntar o admiten --out, --worksheet y --marks.',
  },
  notForAClass: {
    en: '--{flag} is for run records, not for the folders of grade. Each submission’s folder has one, run.json.',
    es: '--{flag} es para registros de ejecución, no para carpetas de grade. La carpeta de cada entrega tiene uno, run.json.',
  },
  oneName: {
    en: '--{format} names one file for {count} records. Put {mark} in the name, as in "{mark}.html".',
    es: '--{format} nombra un solo archivo para {count} registros. Pon {mark} en el nombre, como en "{mark}.html".',
  },
});

export interface ReportFlags extends OutputFlags, MergeFlags {
  readonly policy?: string;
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

/** So that a rerun gives the verdict that the report shows. */
function withPolicy(invocation: readonly string[], policy: string): string[] {
  const others = invocation.filter(
    (word, index) => word !== '--policy' && invocation[index - 1] !== '--policy',
  );
  return [...others, '--policy', policy];
}

function readerUnder(policyName: string | undefined): Job['read'] {
  if (policyName === undefined) return readRecord;
  return async (path) => {
    const record = await readRecord(path);
    const suite = await familyOf(record.game)?.suite(record.game);
    if (!suite) throw new UserError(texts.otherGame({ path, game: record.game }));
    const policy = await policyFor(suite, policyName);
    return { ...rescore(record, policy, path), invocation: withPolicy(record.invocation, policyName) };
  };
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
  const isClass = await Promise.all(paths.map(isClassFolder));
  if (!isClass.includes(true) && CLASS_FLAGS.every((name) => flags[name] === undefined)) return false;
  const path = paths[isClass.indexOf(false)];
  if (path !== undefined) throw new UserError(texts.notAClass({ path }));
  const flag = flags.policy === undefined ? FORMATS.find((format) => files[format] !== undefined) : 'policy';
  if (flag) throw new UserError(texts.notForAClass({ flag }));
  return true;
}

export async function runReport(paths: readonly string[], flags: ReportFlags): Promise<void> {
  const files = outputFilesOf(flags);
  if (await areClasses(paths, flags, files)) return mergeClasses(paths, flags);
  const read = readerUnder(flags.policy);
  const job = { paths, files, read, inputs: [...paths, flags.policy], verbose: flags.verbose ?? false };
  const last = paths.at(-1);
  const wantsEach = paths.length > 1 && FORMATS.some((format) => files[format]?.includes(EACH_RECORD));
  process.exitCode =
    last === undefined || paths.length > 2 || wantsEach
      ? await reportEach(job)
      : await reportOne(last, paths.at(-2), job);
}
