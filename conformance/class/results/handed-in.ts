// What each student handed in, kept beside their results. In a ZIP file, nothing of it can be run or clash with a page.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { z } from 'zod';
import { renderJson } from '../../../reports/json.js';
import type { Packed } from '../input/packed.js';
import type { Files } from '../input/unpack.js';
import { openZip } from '../input/zip.js';
import { DEFAULT_LIMITS } from '../limits.js';
import { NOT_THE_STUDENTS } from '../recipes/sources.js';
import { type ClassFolder, readJson } from './class-folder.js';

const ARCHIVE = 'files.zip';
const LISTING = 'files.json';
const COMPILED = /\.(?:class|jar|war|o|obj|a|so|dll|dylib|exe|pdb|pyc)$/i;

const ABOUT = z.object({
  /** Changes whenever anything else here does, or any file. */
  digest: z.string(),
  /** What was uploaded, before any ZIP file was opened. */
  names: z.array(z.string()),
  /** Compiled files, and folders of other people's code, which end in `/`. */
  leftOut: z.array(z.string()),
});

export interface HandedIn extends Readonly<z.infer<typeof ABOUT>> {
  /** Path → content. Paths are relative, with forward slashes, and come from a student. */
  read(): Promise<ReadonlyMap<string, Buffer>>;
}

/** Undefined for an address, for a refused submission, and until `grade` has seen the submission. */
export async function handedInOf(folder: ClassFolder, id: string): Promise<HandedIn | undefined> {
  const path = join(folder.path, id, ARCHIVE);
  const about = await readJson(join(folder.path, id, LISTING), ABOUT);
  if (!about || !existsSync(path)) return undefined;
  const read = async (): Promise<Map<string, Buffer>> => {
    const { entries } = await openZip(await readFile(path), path, DEFAULT_LIMITS.files);
    const files = new Map<string, Buffer>();
    for (const entry of entries) files.set(entry.path, await entry.read());
    return files;
  };
  return { ...about, read };
}

export async function forgetHandedIn(folder: ClassFolder, id: string): Promise<void> {
  for (const name of [LISTING, ARCHIVE]) await rm(join(folder.path, id, name), { force: true });
}

/** The listing goes last, so that it never stands beside another's archive. */
async function replace(
  folder: ClassFolder,
  id: string,
  about: z.infer<typeof ABOUT>,
  archive: () => Promise<Buffer>,
): Promise<void> {
  if ((await handedInOf(folder, id))?.digest === about.digest) return;
  await forgetHandedIn(folder, id);
  await folder.write(join(id, ARCHIVE), await archive());
  await folder.write(join(id, LISTING), renderJson(about));
}

/** `files` are as they were unpacked from `uploaded`, so nothing that a build or a server wrote is among them. */
export async function keepHandedIn(
  folder: ClassFolder,
  id: string,
  uploaded: readonly Packed[],
  files: Files,
): Promise<void> {
  const kept = new Map<string, Buffer>();
  const leftOut = new Set<string>();
  for (const [path, content] of files) {
    const foreign = NOT_THE_STUDENTS.exec(path);
    if (foreign) leftOut.add(path.slice(0, foreign.index + foreign[0].length));
    else if (content && COMPILED.test(path)) leftOut.add(path);
    else if (content) kept.set(path.replaceAll('\\', '_'), content);
  }
  const names = [...new Set(uploaded.map(({ path }) => path.replace(/\/.*/s, '')))].filter(Boolean);
  const hash = createHash('sha256').update(JSON.stringify([names, [...leftOut]]));
  for (const [path, content] of kept) hash.update(`\0${path}\0${content.length}\0`).update(content);
  await replace(folder, id, { digest: hash.digest('hex'), names, leftOut: [...leftOut] }, () => {
    const zip = new yazl.ZipFile();
    // Uncompressed: every publishing reads it, and what is large in it is compressed already.
    for (const [path, content] of kept) zip.addBuffer(content, path, { compress: false });
    zip.end();
    return buffer(zip.outputStream);
  });
}

export async function copyHandedIn(from: ClassFolder, to: ClassFolder, id: string): Promise<void> {
  const handedIn = await handedInOf(from, id);
  if (!handedIn) return forgetHandedIn(to, id);
  const { read: _, ...about } = handedIn;
  await replace(to, id, about, () => readFile(join(from.path, id, ARCHIVE)));
}
