import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { listFolder } from '../input/packed.js';
import { MEGABYTE } from '../limits.js';

const LARGEST_SOURCE = MEGABYTE;
const MOST_SOURCES = 1500;
const MOST_LISTED = 100_000;
const SOURCE = /\.(?:java|c|cc|cpp|cxx|h|hh|hpp|py|[cm]?js)$/i;
export const NOT_THE_STUDENTS = /(?:^|\/)(?:node_modules|site-packages|CMakeFiles|javadoc|apidocs|\.mvn)\//;
const STRING = /"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'/g;
const STRING_OR_COMMENT = new RegExp(`(${STRING.source})|//.*|/\\*[^]*?(?:\\*/|$)`, 'g');
const STRING_OR_HASH_COMMENT = new RegExp(`(${STRING.source})|#.*`, 'g');

export interface Source {
  readonly path: string;
  /** Without comments. */
  readonly code: string;
}

/** A submission as it stands. Paths are relative to `root`, with forward slashes. */
export interface Project {
  readonly root: string;
  readonly files: readonly string[];
  readonly folders: readonly string[];
  readonly sources: readonly Source[];
}

export async function readProject(root: string): Promise<Project> {
  const entries = (await listFolder(root, MOST_LISTED)).filter(({ path }) => !NOT_THE_STUDENTS.test(path));
  const files = entries.filter(({ kind }) => kind === 'file');
  const sources: Source[] = [];
  for (const { path, size } of files) {
    if (!SOURCE.test(path) || size > LARGEST_SOURCE || sources.length >= MOST_SOURCES) continue;
    const text = await readFile(join(root, path), 'utf8');
    sources.push({
      path,
      code: text.replace(/\.py$/i.test(path) ? STRING_OR_HASH_COMMENT : STRING_OR_COMMENT, '$1'),
    });
  }
  const folders = entries.filter(({ kind }) => kind === 'folder').map(({ path }) => path);
  return { root, files: files.map(({ path }) => path), folders: ['.', ...folders], sources };
}

export function stemOf(path: string): string {
  return posix.parse(path).name;
}

export function isUnder(folder: string, path: string): boolean {
  return folder === '.' || `${path}/`.startsWith(`${folder}/`);
}

/** The folders that hold a path, nearest first. */
export function ancestorsOf(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === '.' ? ['.'] : [parent, ...ancestorsOf(parent)];
}

export function stringsIn({ code }: Source): string[] {
  return (code.match(STRING) ?? []).map((literal) => literal.slice(1, -1).replaceAll('\\\\', '\\'));
}

export function withoutStrings({ code }: Source): string {
  return code.replace(STRING, '""');
}

/** Those of `items` that share the most folders with `path`: a submission may hold several copies of a project. */
export function nearestTo<Item>(
  path: string,
  items: readonly Item[],
  pathOf: (item: Item) => string,
): Item[] {
  for (const folder of ancestorsOf(path)) {
    const within = items.filter((item) => isUnder(folder, pathOf(item)));
    const beside = within.filter((item) => posix.dirname(pathOf(item)) === folder);
    if (within.length > 0) return beside.length > 0 ? beside : within;
  }
  return [];
}

/** How the files of one language refer to each other. */
export interface References {
  namesUsedBy(source: Source): readonly string[];
  namesOf(source: Source): readonly string[];
}

/** For each source, those that it names. */
export function graphOf(sources: readonly Source[], references: References): Map<Source, Source[]> {
  const known = new Map<string, Source[]>();
  for (const source of sources)
    for (const name of new Set(references.namesOf(source)))
      known.set(name, [...(known.get(name) ?? []), source]);
  const usedBy = (source: Source): Source[] =>
    [...new Set(references.namesUsedBy(source))].flatMap((name) => {
      const owners = known.get(name);
      return owners ? nearestTo(source.path, owners, ({ path }) => path) : [];
    });
  return new Map(sources.map((source) => [source, usedBy(source).filter((used) => used !== source)]));
}

/** `entry` first, then all that it needs. */
export function reachedFrom(entry: Source, graph: ReadonlyMap<Source, readonly Source[]>): Source[] {
  const reached = new Set([entry]);
  for (const source of reached) for (const used of graph.get(source) ?? []) reached.add(used);
  return [...reached];
}
