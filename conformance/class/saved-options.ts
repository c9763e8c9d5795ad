// A class keeps its options, so that leaving one out of a later command changes no grade.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
import { shellWord } from '../../reports/rerun.js';
import { readTextFile } from '../../settings/text-file.js';
import type { Language } from '../../text/messages.js';
import { MEGABYTE } from './limits.js';
import type { ClassFolder, SavedOptions } from './results/class-folder.js';

const COPIED = ['policy', 'dialect', 'proverbs'] as const;
const PATHS = ['libs', 'overrides', 'marks', 'worksheet'] as const;
const LARGEST_COPY = 64 * MEGABYTE;

export type Paths = { readonly [name in (typeof PATHS)[number]]?: string | undefined };

export interface ClassOptions extends Paths {
  readonly policy?: string;
  readonly dialect?: string;
  readonly proverbs?: string;
  readonly timeout?: number;
  readonly timeLimit?: number;
  readonly seed?: number;
  readonly maxUnjudged?: number;
  readonly lang?: Language;
}

function moved(paths: Paths, move: (path: string) => string): Paths {
  return Object.fromEntries(
    PATHS.flatMap((name) => (paths[name] === undefined ? [] : [[name, move(paths[name])]])),
  );
}

export function savedPaths(paths: Paths, out: string): Paths {
  return moved(paths, (path) => relative(out, path) || '.');
}

/** A download is often deleted, and only the filled worksheet depends on it. Any other loss must be told. */
export function recalledPaths({ path: out, roster }: ClassFolder): Paths {
  const { worksheet, ...paths } = moved(
    roster.options ?? {},
    (path) => relative('.', resolve(out, path)) || '.',
  );
  return worksheet !== undefined && existsSync(worksheet) ? { ...paths, worksheet } : paths;
}

export async function savedOptions(options: ClassOptions, out: string): Promise<SavedOptions> {
  const { timeout, timeLimit, seed, lang } = options;
  const saved: SavedOptions = {};
  for (const name of COPIED) {
    const path = options[name];
    if (name === 'policy' && path === 'strict') saved.policy = path;
    else if (path !== undefined)
      saved[name] = { name: basename(path), text: await readTextFile(path, LARGEST_COPY) };
  }
  return { ...saved, timeout, timeLimit, seed, lang, ...savedPaths(options, out) };
}

/** The folder's options as flags. Its copies become files in `scratch`. */
export async function recalledOptions(folder: ClassFolder, scratch: string): Promise<ClassOptions> {
  const { options = {}, maxUnjudged } = folder.roster;
  const files: Partial<Record<(typeof COPIED)[number], string>> = {};
  for (const name of COPIED) {
    const copy = options[name];
    if (typeof copy !== 'object') files[name] = copy;
    else {
      const path = join(scratch, name, basename(copy.name));
      await mkdir(join(scratch, name));
      await writeFile(path, copy.text);
      files[name] = path;
    }
  }
  const { timeout, timeLimit, seed, lang } = options;
  const recalled = { ...files, timeout, timeLimit, seed, maxUnjudged, lang, ...recalledPaths(folder) };
  return Object.fromEntries(Object.entries(recalled).filter(([, value]) => value !== undefined));
}

/** Those of `recalled` that are in force and are not as `usual`, as they would be typed. */
export function typedForm(recalled: ClassOptions, given: ClassOptions, usual: ClassOptions): string {
  return (Object.keys(recalled) as (keyof ClassOptions)[])
    .filter((name) => given[name] === undefined && recalled[name] !== usual[name])
    .map((name) => {
      const value = String(recalled[name]);
      const flag = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
      return `--${flag} ${shellWord(COPIED.some((copied) => copied === name) ? basename(value) : value)}`;
    })
    .join(' ');
}
