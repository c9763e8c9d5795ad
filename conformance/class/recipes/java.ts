import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { delimiter, join, posix } from 'node:path';
import iconv from 'iconv-lite';
import { workingFolder } from './data-files.js';
import { LIBRARY } from './jars.js';
import {
  BUILD_FOLDER,
  type BuildContext,
  type Command,
  commandIn,
  folderWith,
  nameScore,
  type Program,
  pathFrom,
  type Recipe,
} from './recipe.js';
import {
  graphOf,
  isUnder,
  nearestTo,
  type Project,
  type References,
  reachedFrom,
  type Source,
  stemOf,
  withoutStrings,
} from './sources.js';

const MAIN = /\bvoid\s+main\s*\(/;
const LISTENS = /ServerSocket|ServerBootstrap/;
/** Maven would otherwise ignore what was downloaded through a mirror. */
const ANY_ORIGIN = '-Daether.enhancedLocalRepository.trackingFilename=none';
const MAVEN_LOG = 'target/ruleta-bench.log';

const LANDMARK =
  /(?<![.\w])(?:class|interface|enum|record)\s+([\p{L}_$][\p{L}\d_$]*)|\bvoid\s+main\s*\(|[{}]/gu;

interface Classes {
  readonly topLevel: readonly string[];
  /** As `java` wants their names, the likeliest server first. */
  readonly withMain: readonly string[];
}

/** A file may be named after none of its classes, and `main` may be in a nested one. */
export function classesIn(source: Source): Classes {
  const topLevel: string[] = [];
  const withMain: string[] = [];
  const blocks: (string | undefined)[] = [];
  let declared: string | undefined;
  for (const [token, name] of withoutStrings(source).matchAll(LANDMARK)) {
    if (name !== undefined) declared = name;
    else if (token === '}') blocks.pop();
    else if (token !== '{') withMain.push(blocks.filter(Boolean).join('$') || stemOf(source.path));
    else {
      if (declared && blocks.length === 0) topLevel.push(declared);
      blocks.push(declared);
      declared = undefined;
    }
  }
  return { topLevel, withMain: withMain.sort((a, b) => nameScore(b) - nameScore(a)) };
}

/** `java File.java` runs a public class in a file of another name, but javac takes it only if it is not public. */
function compilable(text: string, source: Source): string {
  const misnamed = classesIn(source).topLevel.filter((name) => name !== stemOf(source.path));
  return text.replace(
    /\bpublic(\s+(?:(?:final|abstract)\s+)?(?:class|interface|enum|record)\s+([\p{L}\d_$]+))/gu,
    (declaration, rest: string, name: string) => (misnamed.includes(name) ? rest : declaration),
  );
}

function referencesAmong(sources: readonly Source[]): References {
  const paths = new Set(sources.map(({ path }) => path));
  return {
    namesUsedBy: (source) => withoutStrings(source).match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [],
    // A copy of a file declares the same class: the name belongs to the file that bears it.
    namesOf: (source) => [
      stemOf(source.path),
      ...classesIn(source).topLevel.filter((name) => !paths.has(posix.join(source.path, `../${name}.java`))),
    ],
  };
}

function packageOf({ code }: Source): string[] {
  return /\bpackage\s+([\p{L}\d_.]+)\s*;/u.exec(code)?.[1]?.split('.') ?? [];
}

/** The folder in which a source's package begins. */
function rootOf(source: Source): string {
  const folder = posix.dirname(source.path);
  const packagePath = packageOf(source).join('/');
  const matches = packagePath !== '' && `/${folder}`.toLowerCase().endsWith(`/${packagePath.toLowerCase()}`);
  return matches ? folder.slice(0, -packagePath.length).replace(/\/$/, '') || '.' : folder;
}

/** Rewrites the sources as javac reads them. Returns those that were in Windows-1252. */
async function recode({ root }: Project, sources: readonly Source[]): Promise<Source[]> {
  const legacy: Source[] = [];
  for (const source of sources) {
    const bytes = await readFile(join(root, source.path));
    if (!isUtf8(bytes)) legacy.push(source);
    const text = iconv.decode(bytes, isUtf8(bytes) ? 'utf8' : 'windows-1252');
    await writeFile(join(root, source.path), compilable(text, source));
  }
  return legacy;
}

function jarsFor(entry: string, { project, libraries }: BuildContext): (folder: string) => string[] {
  const jars = project.files.filter(
    (path) => /\.jar$/i.test(path) && !/(?:^|\/)(?:target|dist|out|wrapper)\/[^/]*$/.test(path),
  );
  const own = jars.filter((path) => LIBRARY.test(path) || nameScore(posix.basename(path)) === 0);
  const hasShared = libraries && readdirSync(libraries.from).some((name) => name.endsWith('.jar'));
  const nearest = new Set([...nearestTo(entry, own, (path) => path), ...own]);
  return (folder) => [
    ...[...nearest].map((jar) => pathFrom(folder, jar)),
    ...(hasShared ? [`${libraries.at}/*`] : []),
  ];
}

/** Maven has no network here, so it builds only from a repository that the teacher shares. */
function mavenRecipes(
  entry: string,
  { project, libraries }: BuildContext,
  launch: (classPath: string[]) => Command,
): Recipe[] {
  const folder = folderWith(/^pom\.xml$/, entry, project);
  if (folder === undefined || !libraries || !existsSync(join(libraries.from, 'org/apache/maven/plugins')))
    return [];
  const { command } = commandIn(
    folder,
    'mvn',
    '-o',
    '-B',
    `-Dmaven.repo.local=${libraries.at}`,
    ANY_ORIGIN,
    'compile',
  );
  const log = posix.join(folder, MAVEN_LOG);
  const launches = async (made: readonly string[]): Promise<Command[]> => {
    const told = made.includes(log) ? await readFile(join(project.root, log), 'utf8') : '';
    const classPath = / (?:classpathElements|compilePath) = \[(.*)\]/.exec(told)?.[1];
    return classPath ? [launch(classPath.split(', '))] : [];
  };
  return [{ build: { folder, command: `${command} -q && ${command} -X -l ${MAVEN_LOG}` }, launches }];
}

async function recipesFor(
  entry: Source,
  needed: readonly Source[],
  all: readonly Source[],
  context: BuildContext,
): Promise<Recipe[]> {
  const { project } = context;
  const root = rootOf(entry);
  const home = root.replace(/(?:^|\/)src(?:\/(?:main|test)(?:\/java)?)?$/, '') || '.';
  // Classes that are loaded by name are reached by no reference, so the neighbours are tried too.
  const whole = [...new Set([...needed, ...all.filter((source) => rootOf(source) === root)])];
  const legacy = await recode(project, whole);
  const folder = await workingFolder(project, needed, home);

  const jars = jarsFor(entry.path, context);
  const resources = project.folders.filter(
    (path) => isUnder(home, path) && /(?:^|\/)(?:res|resources)$/.test(path),
  );
  const [main = stemOf(entry.path)] = classesIn(entry).withMain;
  const java = (classPath: string[]): Command =>
    commandIn(
      folder,
      'java',
      // Its data files were saved by the same editor.
      ...(needed.some((source) => legacy.includes(source)) ? ['-Dfile.encoding=windows-1252'] : []),
      ...['-cp', classPath.join(delimiter), [...packageOf(entry), main].join('.')],
    );
  const launch = java([
    ...[BUILD_FOLDER, root, ...resources].map((path) => pathFrom(folder, path)),
    ...jars(folder),
  ]);
  const compiling = (sources: readonly Source[]): Recipe => ({
    build: commandIn(
      home,
      ...['javac', '-encoding', 'UTF-8', '-nowarn', '-d', pathFrom(home, BUILD_FOLDER)],
      ...['-cp', [pathFrom(home, BUILD_FOLDER), ...jars(home)].join(delimiter)],
      ...sources.map(({ path }) => pathFrom(home, path)),
    ),
    launches: () => [launch],
  });
  // The server's build has usually compiled it too.
  const classFile = `${[BUILD_FOLDER, ...packageOf(entry), main].join('/')}.class`;
  if (context.isForClient && project.files.includes(classFile)) return [{ launches: () => [launch] }];
  return [
    ...mavenRecipes(entry.path, context, java),
    compiling(whole),
    ...(whole.length > needed.length ? [compiling(needed)] : []),
  ];
}

export function javaPrograms(context: BuildContext): Program[] {
  const sources = context.project.sources.filter(({ path }) => /(?<!module-info)\.java$/.test(path));
  const graph = graphOf(sources, referencesAmong(sources));
  return sources
    .filter(({ code }) => MAIN.test(code))
    .map((entry) => {
      const needed = reachedFrom(entry, graph);
      return {
        entry: entry.path,
        sources: needed,
        listeners: needed.filter(({ code }) => LISTENS.test(code)),
        recipes: () => recipesFor(entry, needed, sources, context),
      };
    });
}
