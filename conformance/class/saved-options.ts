// A class keeps its options, so that leaving one out of a later command changes no grade.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
import { sumOf } from '../../reports/class/model.js';
import { shellWord } from '../../reports/rerun.js';
import { isModulePath } from '../../settings/module-file.js';
import { readTextFile } from '../../settings/text-file.js';
import { holdsFile } from '../../settings/write-whole.js';
import type { Language } from '../../text/messages.js';
import { MEGABYTE } from './limits.js';
import { type GameOptions, modulesOf } from './own-modules.js';
import type { ClassFolder, Roster, SavedOptions } from './results/class-folder.js';

export const COPIED = ['policy', 'dialect', 'proverbs'] as const;
const PATHS = ['libs', 'overrides', 'marks', 'worksheet', 'starter', 'earlier'] as const;
/** Of the points that the bench judges. */
const USUAL_UNJUDGED_SHARE = 0.1;
const LARGEST_COPY = 64 * MEGABYTE;
export const USUAL = { seed: 1 };

export type Paths = GameOptions & { readonly [name in (typeof PATHS)[number]]?: string | undefined };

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

/** `--game` takes a bare name for a built-in game's. */
export function asModulePath(path: string): string {
  return isModulePath(path) ? path : `./${path}`;
}

function moved(paths: Paths, move: (path: string) => string): Paths {
  return Object.fromEntries([
    ...PATHS.flatMap((name) => (paths[name] === undefined ? [] : [[name, move(paths[name])]])),
    ...Object.entries(modulesOf(paths)).map(([name, path]) => [name, asModulePath(move(path))]),
  ]);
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

export type Copied = { -readonly [name in (typeof COPIED)[number]]?: string };

/** The folder's copies as `out` would keep them, and in their place those of the files that are `given`. */
export async function savedCopies(given: Copied, out: string, folder?: ClassFolder): Promise<SavedOptions> {
  const saved: SavedOptions = {};
  for (const name of COPIED) {
    const [path, copy] = [given[name], folder?.roster.options?.[name]];
    if (name === 'policy' && (path ?? copy) === 'strict') saved.policy = 'strict';
    else if (path !== undefined)
      saved[name] = {
        name: basename(path),
        text: await readTextFile(path, LARGEST_COPY),
        ...((await holdsFile(path)) && { path: relative(out, path) }),
      };
    else if (folder && typeof copy === 'object')
      saved[name] = { ...copy, path: copy.path && relative(out, resolve(folder.path, copy.path)) };
  }
  return saved;
}

/** The files that now say something else than their copies. Where one is gone, its copy stands. */
export async function editedFiles({ path: out, roster }: ClassFolder, given: Copied): Promise<Copied> {
  const edited: Copied = {};
  for (const name of COPIED) {
    const copy = roster.options?.[name];
    if (given[name] !== undefined || typeof copy !== 'object' || copy.path === undefined) continue;
    const path = relative('.', resolve(out, copy.path));
    if ((await holdsFile(path)) && (await readTextFile(path, LARGEST_COPY)) !== copy.text)
      edited[name] = path === 'strict' ? './strict' : path;
  }
  return edited;
}

/** All but the copies. */
export function savedOptions(options: ClassOptions, out: string): SavedOptions {
  const { game, timeout, timeLimit, seed, lang } = options;
  return { game, timeout, timeLimit, seed, lang, ...savedPaths(options, out) };
}

export function usualMaxUnjudged({ parts }: Pick<Roster, 'parts'>): number {
  return sumOf(parts.map(({ outOf, byHand }) => (byHand ? 0 : USUAL_UNJUDGED_SHARE * outOf)));
}

/** The folder's options as flags. Its copies become files in `scratch`. */
export async function recalledOptions(folder: ClassFolder, scratch: string): Promise<ClassOptions> {
  const { roster } = folder;
  const { options = {} } = roster;
  const maxUnjudged = roster.maxUnjudged === usualMaxUnjudged(roster) ? undefined : roster.maxUnjudged;
  const files: Copied = {};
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
  const { game, timeout, timeLimit, seed, lang } = options;
  const recalled = { game, ...files, timeout, timeLimit, seed, maxUnjudged, lang, ...recalledPaths(folder) };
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
