import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { defineTexts } from '../../../text/messages.js';
import { openZip } from '../input/zip.js';
import { MEGABYTE } from '../limits.js';
import { type BuildContext, commandIn, isAside, nameScore, type Program, pathFrom } from './recipe.js';
import type { Project } from './sources.js';

/** Gradle puts the program itself in build/libs. */
export const LIBRARY =
  /(?:^|\/)(?<!(?:^|\/)build\/)(?:libs?|wrapper|dependency)\/|-(?:sources|javadoc)\.jar$/i;
const OUTPUT_FOLDER = /(?:^|\/)(?:target|dist|build\/libs|out(?:\/.*)?)$/;
const MOST_ENTRIES = 65_535;
const MOST_CLASSES_READ = 500;
/** As a class file spells the name and the signature of `main`. */
const MAIN = ['\0\x04main', '([Ljava/lang/String;)V'];

const texts = defineTexts('grading.java', {
  prebuilt: {
    en: 'It was run from {path}, as handed in, and not built from its sources.',
    es: 'Se ejecutó desde {path}, tal como se entregó, sin compilar sus fuentes.',
  },
});

/** Undefined where the manifest names one. Unless told to, neither Gradle nor Maven does. */
async function mainClassIn({ root }: Project, path: string): Promise<string | undefined> {
  const { entries } = await openZip(await readFile(join(root, path)), path, MOST_ENTRIES);
  const small = entries.filter(({ size }) => size <= MEGABYTE);
  const manifest = await small.find((entry) => entry.path === 'META-INF/MANIFEST.MF')?.read();
  if (manifest?.includes('Main-Class:')) return undefined;
  const classes = small
    .filter((entry) => entry.path.endsWith('.class') && nameScore(entry.path) > -2)
    .sort((a, b) => nameScore(b.path) - nameScore(a.path));
  for (const entry of classes.slice(0, MOST_CLASSES_READ)) {
    const bytes = await entry.read();
    if (MAIN.every((mark) => bytes.includes(mark)))
      return entry.path.slice(0, -'.class'.length).replaceAll('/', '.');
  }
  return undefined;
}

function programOf(project: Project, path: string): Program {
  const beside = posix.dirname(path);
  const folders = [...new Set([beside.replace(OUTPUT_FOLDER, '') || '.', beside])];
  return {
    entry: path,
    sources: [],
    listeners: [],
    async recipes() {
      // Java says best what is wrong with a damaged jar.
      const main = await mainClassIn(project, path).catch(() => undefined);
      const launches = folders.map((folder) => {
        const jar = pathFrom(folder, path);
        return commandIn(folder, 'java', ...(main ? ['-cp', jar, main] : ['-jar', jar]));
      });
      return [{ launches: () => launches, note: texts.prebuilt({ path }) }];
    },
  };
}

/** The first jar, and those that differ from it in content but only by a number or a folder in name. */
async function versionsOf({ root }: Project, paths: readonly string[]): Promise<string[]> {
  const family = (path: string): string => posix.basename(path).replace(/[-_ .(]*v?\d+\)?/gi, '');
  const versions = new Map<string, Buffer>();
  for (const path of paths.filter((each) => family(each) === family(paths[0] ?? ''))) {
    const bytes = await readFile(join(root, path));
    if (![...versions.values()].some((other) => other.equals(bytes))) versions.set(path, bytes);
  }
  return [...versions.keys()];
}

export function clientJars({ project }: BuildContext): Program[] {
  return project.files
    .filter((path) => /\.jar$/i.test(path) && !LIBRARY.test(path) && nameScore(path) <= -2)
    .map((path) => programOf(project, path));
}

/** The last resort: nothing shows that a jar was built from the sources beside it. */
export async function jarPrograms(
  { project }: BuildContext,
  isWanted: (entry: string) => boolean,
): Promise<{ programs: Program[]; versions: string[] }> {
  const all = project.files
    .filter((path) => /\.jar$/i.test(path) && !LIBRARY.test(path) && nameScore(path) > -2 && isWanted(path))
    .sort((a, b) => nameScore(b) - nameScore(a));
  const paths = all.every(isAside) ? all : all.filter((path) => !isAside(path));
  return {
    programs: paths.map((path) => programOf(project, path)),
    versions: await versionsOf(project, paths),
  };
}
