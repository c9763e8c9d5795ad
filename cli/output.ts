import { constants } from 'node:fs';
import { access, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Option } from 'commander';
import type { ReportOptions } from '../reports/html.js';
import { renderJson } from '../reports/json.js';
import type { RunRecord } from '../reports/record.js';
import { unfinishedReports } from '../reports/unfinished.js';
import { holdsFile, writeWhole } from '../settings/write-whole.js';
import { defineTexts, type Language, type Message, UserError } from '../text/messages.js';
import { option } from './options.js';

const STANDARD_OUTPUT = '-';

const texts = defineTexts('output', {
  json: {
    en: 'write the full record as JSON (- for standard output)',
    es: 'escribe el registro completo en JSON (- para la salida estándar)',
  },
  tap: {
    en: 'write the results as TAP (- for standard output)',
    es: 'escribe los resultados en TAP (- para la salida estándar)',
  },
  junit: {
    en: 'write the results as JUnit XML (- for standard output)',
    es: 'escribe los resultados en XML de JUnit (- para la salida estándar)',
  },
  html: {
    en: 'write the report as one web page (- for standard output)',
    es: 'escribe el informe como una sola página web (- para la salida estándar)',
  },
  markdown: {
    en: 'write the report as Markdown (- for standard output)',
    es: 'escribe el informe en Markdown (- para la salida estándar)',
  },
  gradescope: {
    en: 'write Gradescope’s results.json (- for standard output)',
    es: 'escribe el results.json de Gradescope (- para la salida estándar)',
  },
  vpl: {
    en: 'write the grade and comments for Moodle VPL (- for standard output)',
    es: 'escribe la nota y los comentarios para Moodle VPL (- para la salida estándar)',
  },
  noName: { en: '--{format} needs a file name, or -.', es: '--{format} necesita un nombre de archivo, o -.' },
  twoOnStandardOutput: {
    en: 'Only one format can go to standard output (-).',
    es: 'Solo un formato puede ir a la salida estándar (-).',
  },
  taken: {
    en: '--{format} would overwrite {path}, which this command already uses.',
    es: '--{format} sobrescribiría {path}, que este comando ya usa.',
  },
  noFolder: {
    en: 'Cannot write {path}: its folder does not exist.',
    es: 'No se puede escribir {path}: su carpeta no existe.',
  },
  folder: { en: 'Cannot write {path}: it is a folder.', es: 'No se puede escribir {path}: es una carpeta.' },
  forbidden: { en: 'You have no permission to write {path}.', es: 'No tienes permiso para escribir {path}.' },
  full: {
    en: 'Cannot write {path}: the disk is full.',
    es: 'No se puede escribir {path}: el disco está lleno.',
  },
  unwritable: { en: 'Cannot write {path} ({code}).', es: 'No se puede escribir {path} ({code}).' },
});

export const FORMATS = [
  'json',
  'html',
  'markdown',
  'tap',
  'junit',
  'gradescope',
  'vpl',
  'write-dialect',
] as const;
type Format = (typeof FORMATS)[number];
type Renderer = (record: RunRecord, language: Language, options: ReportOptions) => string;

/** Loaded when asked for, so that a command does not start slower for the formats that it does not write. */
const RENDERERS: Readonly<Record<Format, () => Promise<Renderer>>> = {
  json: async () => renderJson,
  html: async () => (await import('../reports/html.js')).renderHtml,
  markdown: async () => (await import('../reports/markdown.js')).renderMarkdown,
  tap: async () => (await import('../reports/tap.js')).renderTap,
  junit: async () => (await import('../reports/junit.js')).renderJunit,
  gradescope: async () => (await import('../reports/gradescope.js')).renderGradescope,
  async vpl() {
    const { gradeRangeOf, renderVpl } = await import('../reports/vpl.js');
    const range = gradeRangeOf(process.env);
    return (record, language) => renderVpl(record, language, range);
  },
  'write-dialect': async () => (await import('../reports/dialect.js')).renderDialect,
};

export type OutputFiles = { readonly [format in Format]?: string | undefined };

/** As the parser names them. */
export interface OutputFlags extends Omit<OutputFiles, 'write-dialect'> {
  readonly writeDialect?: string;
}

export function outputFilesOf(flags: OutputFlags): OutputFiles {
  return { ...flags, 'write-dialect': flags.writeDialect };
}

export interface Outputs {
  /** Where the progress and the report for people go. */
  readonly human: NodeJS.WriteStream;
  /** Writes every file that it can, then throws a `UserError` if there was one that it could not. */
  write(record: RunRecord, language: Language, options?: ReportOptions): Promise<void>;
  /** A grader's program would take an earlier run's file for this one's, should this one never end. */
  withdrawOldResults(language: Language): Promise<void>;
  /** For a command whose output is not a run record. It does nothing where that format was not asked for. */
  writeAs(format: Format, content: string): Promise<void>;
}

/** The dialect is not among them: it is an option of the game that has one. */
export function formatOptions(): Option[] {
  return FORMATS.filter((format) => format !== 'write-dialect').map((format) =>
    option(`--${format} <file>`, texts[format]()),
  );
}

function explainWriteError(error: unknown, path: string): Message {
  const { code = 'EIO' } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') return texts.noFolder({ path });
  if (code === 'EISDIR') return texts.folder({ path });
  if (code === 'EACCES' || code === 'EPERM') return texts.forbidden({ path });
  if (code === 'ENOSPC' || code === 'EDQUOT') return texts.full({ path });
  return texts.unwritable({ path, code });
}

/** Leaves no trace: a run that never ends must not cost the previous report. */
async function checkWritable(path: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) throw new UserError(texts.folder({ path }));
  try {
    if (existing) return await access(path, constants.W_OK);
    await writeFile(path, '', { flag: 'wx' });
    await rm(path);
  } catch (error) {
    throw new UserError(explainWriteError(error, path));
  }
}

function identityOf(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
}

async function deliver(path: string, content: string): Promise<Message | undefined> {
  try {
    if (path === STANDARD_OUTPUT) process.stdout.write(content);
    else await writeWhole(path, content);
    return undefined;
  } catch (error) {
    return explainWriteError(error, path);
  }
}

/** Call it before the run. `inputs` are the files that the command reads, which no report may replace. */
export async function prepareOutputs(
  files: OutputFiles,
  inputs: readonly (string | undefined)[] = [],
): Promise<Outputs> {
  const wanted = FORMATS.flatMap((format) =>
    files[format] === undefined ? [] : [{ format, path: files[format] }],
  );
  const piped = wanted.filter(({ path }) => path === STANDARD_OUTPUT);
  if (piped.length > 1) throw new UserError(texts.twoOnStandardOutput());

  const taken = new Set(await Promise.all(inputs.filter((path) => path !== undefined).map(identityOf)));
  for (const { format, path } of wanted.filter((output) => !piped.includes(output))) {
    if (path === '' || path.startsWith('--')) throw new UserError(texts.noName({ format }));
    const identity = await identityOf(path);
    if (taken.has(identity)) throw new UserError(texts.taken({ format, path }));
    taken.add(identity);
    await checkWritable(path);
  }

  const ready = await Promise.all(
    wanted.map(async ({ format, path }) => ({ path, render: await RENDERERS[format]() })),
  );
  return {
    human: piped.length > 0 ? process.stderr : process.stdout,
    async write(record, language, options = {}) {
      // One by one, and the record first: every other report can be made again from it.
      let failure: Message | undefined;
      for (const { path, render } of ready) {
        const outcome = await deliver(path, render(record, language, options));
        failure ??= outcome;
      }
      if (failure) throw new UserError(failure);
    },
    async withdrawOldResults(language) {
      const unfinished = unfinishedReports(language);
      for (const { format, path } of wanted) {
        const content = unfinished[format];
        if (content === undefined || path === STANDARD_OUTPUT || !(await holdsFile(path))) continue;
        // On a full disk, no file is better than the old one.
        await writeWhole(path, content).catch(() => rm(path));
      }
    },
    async writeAs(format, content) {
      const path = files[format];
      const failure = path === undefined ? undefined : await deliver(path, content);
      if (failure) throw new UserError(failure);
    },
  };
}
