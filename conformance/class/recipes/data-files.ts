import { symlink } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { ancestorsOf, nearestTo, type Project, type Source, stringsIn } from './sources.js';

const DATA_FILE = /^(?![a-z]:|[/\\])[^*?"<>|%\n]{1,200}\.(?!(?:h|hpp|c|cpp|[cm]?js|py|java)$)[a-z]\w{1,9}$/i;
const MOST_NAMES = 100;

/** As Windows compares paths. */
function loosely(folder: string, name: string): string {
  return posix.join(folder, name.replaceAll('\\', '/')).toLowerCase();
}

/**
 * The folder from which the program finds most of the files that it names, or else `usual`.
 * Names that only Windows would find, by their case or their backslashes, are made to work there too.
 */
export async function workingFolder(
  project: Project,
  sources: readonly Source[],
  usual: string,
): Promise<string> {
  const names = [...new Set(sources.flatMap(stringsIn))]
    .filter((text) => DATA_FILE.test(text))
    .slice(0, MOST_NAMES);
  const files = new Map(project.files.map((path) => [path.toLowerCase(), path]));
  const found = (folder: string): number => names.filter((name) => files.has(loosely(folder, name))).length;
  const entry = sources[0]?.path ?? usual;
  const holders = project.folders.filter((folder) => found(folder) > 0);
  const candidates = [usual, ...ancestorsOf(entry), ...nearestTo(entry, holders, (folder) => folder)];
  const best = candidates.reduce((a, b) => (found(b) > found(a) ? b : a));

  const known = new Map([...project.folders.map((path) => [path.toLowerCase(), path] as const), ...files]);
  for (const name of names) await alias(project.root, best, name, known);
  return best;
}

/** Links each part of `name` that Linux would not find to the file or folder that Windows would. */
async function alias(
  root: string,
  folder: string,
  name: string,
  known: ReadonlyMap<string, string>,
): Promise<void> {
  let here = folder;
  for (const segment of name.split('/')) {
    const real = known.get(loosely(here, segment));
    if (real === undefined) return;
    const written = posix.join(here, segment);
    if (written !== real)
      await symlink(posix.relative(`/${here}`, `/${real}`), join(root, written)).catch(() => {});
    here = real;
  }
}
