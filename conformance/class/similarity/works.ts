// What is compared: the class's submissions, those of past years, and the code that was given out.
import { createHash } from 'node:crypto';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { SUBMISSION_FILES } from '../../../reports/class/model.js';
import type { Author } from '../../../reports/similarity/model.js';
import { defineTexts, UserError } from '../../../text/messages.js';
import { listFolder, packedFile } from '../input/packed.js';
import { type Input, openInput } from '../input/submissions.js';
import { type Files, unpack } from '../input/unpack.js';
import { DEFAULT_LIMITS } from '../limits.js';
import { ClassFolder } from '../results/class-folder.js';
import { handedInOf } from '../results/handed-in.js';
import { type Source, sourcesIn } from './own-code.js';

const MOST_EARLIER = 5000;
const MOST_STAMPED = 500_000;
/** Such as `2024`, `2024-25` or `curso 2024_2025`. */
const A_YEAR = /^(?:(?:curso|year)[ _-]?)?20\d\d(?:[ _-](?:20)?\d\d)?(?:\.zip)?$/i;

const texts = defineTexts('similarity.input', {
  missing: {
    en: '--{flag}: there is no file or folder {path}.',
    es: '--{flag}: no existe el archivo o la carpeta {path}.',
  },
  noCode: {
    en: '--starter: {path} holds no source in Java, C, C++, Python or JavaScript.',
    es: '--starter: {path} no contiene código en Java, C, C++, Python ni JavaScript.',
  },
  notAClass: {
    en: '--earlier: {path} is neither a folder nor a ZIP file.',
    es: '--earlier: {path} no es una carpeta ni un archivo ZIP.',
  },
  itself: {
    en: '--earlier: {path} holds the results of this very class.',
    es: '--earlier: {path} contiene los resultados de esta misma clase.',
  },
  tooMany: {
    en: '--earlier: {path} holds more than {most} submissions.',
    es: '--earlier: {path} contiene más de {most} entregas.',
  },
});

export interface Work extends Author {
  /** Undefined where none are kept. Throws a `UserError` for a submission that cannot be unpacked. */
  files(): Promise<Files | undefined>;
  /** The path of its run record, where it has one that counts. */
  readonly record: string | undefined;
}

export interface Works {
  readonly works: readonly Work[];
  close(): void;
}

async function mustExist(flag: string, path: string): Promise<{ isFolder: boolean }> {
  const info = await stat(path).catch(() => undefined);
  if (!info) throw new UserError(texts.missing({ flag, path }));
  return { isFolder: info.isDirectory() };
}

export async function worksOf(folder: ClassFolder): Promise<Work[]> {
  const works: Work[] = [];
  for (const { id, name } of folder.roster.students) {
    const hasRecord = (await folder.resultOf(id))?.hasRecord;
    works.push({
      id,
      name: name || id,
      isEarlier: false,
      files: async () => (await handedInOf(folder, id))?.read(),
      record: hasRecord ? join(folder.path, id, SUBMISSION_FILES.record) : undefined,
    });
  }
  return works;
}

export async function starterFiles(path: string): Promise<Files> {
  const { isFolder } = await mustExist('starter', path);
  const entries = isFolder
    ? await listFolder(path, DEFAULT_LIMITS.files)
    : [await packedFile(path, basename(path))];
  return unpack(entries, path, DEFAULT_LIMITS);
}

export async function starterIn(path: string): Promise<readonly Source[]> {
  const { sources } = sourcesIn(await starterFiles(path));
  if (sources.length === 0) throw new UserError(texts.noCode({ path }));
  return sources;
}

/** One past class in any of its forms, or a folder of them. */
export async function earlierIn(root: string, out: string): Promise<Works> {
  const { isFolder } = await mustExist('earlier', root);
  if (!isFolder && !/\.zip$/i.test(root)) throw new UserError(texts.notAClass({ path: root }));
  if ((await realpath(root)) === (await realpath(out).catch(() => undefined)))
    throw new UserError(texts.itself({ path: root }));

  const inputs: Input[] = [];
  const close = (): void => {
    for (const input of inputs) input.close();
  };
  const open = (path: string): Promise<Input> => openInput(path, { defaultPort: 0, out, reservedNames: [] });
  const isAClass = async (path: string): Promise<boolean> => {
    if (ClassFolder.isAt(path) || A_YEAR.test(basename(path))) return true;
    const input = await open(path).catch(() => undefined);
    input?.close();
    return input?.submissions.some(({ feedbackPrefix }) => feedbackPrefix !== null) ?? false;
  };
  const worksIn = async (path: string, label: string, mayHoldClasses: boolean): Promise<Work[]> => {
    const labelled = (work: Omit<Work, 'isEarlier'>): Work => ({
      ...work,
      id: `${label}/${work.id}`,
      name: `${label}/${work.name}`,
      isEarlier: true,
    });
    if (ClassFolder.isAt(path)) return (await worksOf(await ClassFolder.open(path))).map(labelled);
    const input = await open(path);
    inputs.push(input);
    const names = mayHoldClasses ? await readdir(path) : [];
    const works: Work[] = [];
    for (const { id, name, source } of input.submissions) {
      const child = names.find((each) => each.normalize('NFC').replace(/\.zip$/i, '') === name);
      if (child !== undefined && (await isAClass(join(path, child))))
        works.push(...(await worksIn(join(path, child), id, false)));
      else if ('list' in source) {
        const files = async (): Promise<Files> =>
          unpack(await source.list(DEFAULT_LIMITS.files), id, DEFAULT_LIMITS);
        works.push(labelled({ id, name: name || id, files, record: undefined }));
      }
    }
    return works;
  };
  try {
    const works = await worksIn(root, basename(resolve(root)).replace(/\.zip$/i, ''), isFolder);
    if (works.length > MOST_EARLIER) throw new UserError(texts.tooMany({ path: root, most: MOST_EARLIER }));
    return { works, close };
  } catch (error) {
    close();
    throw error;
  }
}

/** Changes when a file does, or any in a folder but for `out`. It reads none. */
export async function stampOf(path: string, out: string): Promise<string> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const entries = isFolder ? await listFolder(path, MOST_STAMPED) : [{ path: '' }];
  const hash = createHash('sha256').update(basename(resolve(path)));
  for (const entry of entries) {
    const location = resolve(path, entry.path);
    const info = await stat(location).catch(() => undefined);
    if (info?.isFile() && !(isFolder && location.startsWith(join(resolve(out), '/'))))
      hash.update(`\0${entry.path}\0${info.size}\0${info.mtimeMs}`);
  }
  return hash.digest('hex');
}
