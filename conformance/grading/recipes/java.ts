import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { delimiter, join, posix } from 'node:path';
import iconv from 'iconv-lite';
import { defineTexts } from '../../../protocol/text.js';
import { workingFolder } from './data-files.js';
import {
  BUILD_FOLDER,
  type Command,
  commandIn,
  folderWith,
  type Kitchen,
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
const NO_PROGRAM = /(?:^|\/)(?:libs?|wrapper|dependency)\/|-(?:sources|javadoc)\.jar$/i;
/** Maven would otherwise ignore what was downloaded through a mirror. */
const ANY_ORIGIN = '-Daether.enhancedLocalRepository.trackingFilename=none';
const MAVEN_LOG = 'target/ruleta-bench.log';

const texts = defineTexts('grading.java', {
  prebuilt: {
    en: 'It was run from {path}, as handed in, and not built from its sources.',
    es: 'Se ejecutó desde {path}, tal como se entregó, sin compilar sus fuentes.',
  },
});

const REFERENCES: References = {
  namesUsedBy: (source) => withoutStrings(source).match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [],
  namesOf: (source) => [
    stemOf(source.path),
    ...[
      ...withoutStrings(source).matchAll(/^(?:\w+ ){0,3}(?:class|interface|enum|record) +([\p{L}\d_$]+)/gmu),
    ].map(([, name = '']) => name),
  ],
};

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
    await writeFile(join(root, source.path), iconv.decode(bytes, isUtf8(bytes) ? 'utf8' : 'windows-1252'));
  }
  return legacy;
}

function jarsFor(entry: string, { project, libraries }: Kitchen): (folder: string) => string[] {
  const jars = project.files.filter(
    (path) => /\.jar$/i.test(path) && !/(?:^|\/)(?:target|dist|out|wrapper)\/[^/]*$/.test(path),
  );
  const own = jars.filter((path) => NO_PROGRAM.test(path) || nameScore(posix.basename(path)) === 0);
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
  { project, libraries }: Kitchen,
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
  kitchen: Kitchen,
): Promise<Recipe[]> {
  const { project } = kitchen;
  const root = rootOf(entry);
  const home = root.replace(/(?:^|\/)src(?:\/(?:main|test)(?:\/java)?)?$/, '') || '.';
  // Classes that are loaded by name are reached by no reference, so the neighbours are tried too.
  const whole = [...new Set([...needed, ...all.filter((source) => rootOf(source) === root)])];
  const legacy = await recode(project, whole);
  const folder = await workingFolder(project, needed, home);

  const jars = jarsFor(entry.path, kitchen);
  const resources = project.folders.filter(
    (path) => isUnder(home, path) && /(?:^|\/)(?:res|resources)$/.test(path),
  );
  const java = (classPath: string[]): Command =>
    commandIn(
      folder,
      'java',
      // Its data files were saved by the same editor.
      ...(needed.some((source) => legacy.includes(source)) ? ['-Dfile.encoding=windows-1252'] : []),
      ...['-cp', classPath.join(delimiter), [...packageOf(entry), stemOf(entry.path)].join('.')],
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
  return [
    ...mavenRecipes(entry.path, kitchen, java),
    compiling(whole),
    ...(whole.length > needed.length ? [compiling(needed)] : []),
  ];
}

export function javaPrograms(kitchen: Kitchen): Program[] {
  const sources = kitchen.project.sources.filter(({ path }) => /(?<!module-info)\.java$/.test(path));
  const graph = graphOf(sources, REFERENCES);
  return sources
    .filter(({ code }) => MAIN.test(code))
    .map((entry) => {
      const needed = reachedFrom(entry, graph);
      return {
        entry: entry.path,
        sources: needed,
        listens: needed.some(({ code }) => LISTENS.test(code)),
        recipes: () => recipesFor(entry, needed, sources, kitchen),
      };
    });
}

/** The last resort: nothing shows that a jar was built from the sources beside it. */
export function jarPrograms({ project }: Kitchen): Program[] {
  return project.files
    .filter((path) => /\.jar$/i.test(path) && !NO_PROGRAM.test(path) && nameScore(path) > -2)
    .toSorted((a, b) => nameScore(b) - nameScore(a))
    .map((path) => {
      const beside = posix.dirname(path);
      const home = beside.replace(/(?:^|\/)(?:target|dist|build\/libs|out(?:\/.*)?)$/, '') || '.';
      const launches = (): Command[] =>
        [...new Set([home, beside])].map((folder) =>
          commandIn(folder, 'java', '-jar', pathFrom(folder, path)),
        );
      return {
        entry: path,
        sources: [],
        listens: true,
        recipes: async () => [{ launches, note: texts.prebuilt({ path }) }],
      };
    });
}
