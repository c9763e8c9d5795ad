import { chmod, mkdir, readFile, rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { defineTexts } from '../../../text/messages.js';
import { workingFolder } from './data-files.js';
import {
  BUILD_FOLDER,
  type BuildContext,
  type Command,
  commandIn,
  folderWith,
  isAside,
  nameScore,
  type Program,
  pathFrom,
  type Recipe,
} from './recipe.js';
import {
  graphOf,
  isUnder,
  type Project,
  type References,
  reachedFrom,
  type Source,
  stemOf,
  withoutStrings,
} from './sources.js';

const UNIT = /\.(?:c|cc|cpp|cxx)$/i;
const HEADER = /\.(?:h|hh|hpp)$/i;
const MAIN = /(?<![\w.>:])main\s*\(/;
const LISTENS = /\blisten\s*\(|\bacceptor\b/;
const INCLUDE = /#\s*include\s*["<]([^">\n]+)[">]/g;
const LIBRARIES: Readonly<Record<string, readonly string[]>> = {
  'sqlite3.h': ['-lsqlite3'],
  'crypt.h': ['-lcrypt'],
  'openssl/': ['-lssl', '-lcrypto'],
  'ncurses.h': ['-lncurses'],
};
/** Takes what the compilers of a few years ago took. */
const LENIENT = ['-w', '-fcommon', '-fpermissive'];
const SERVER_FILE = `${BUILD_FOLDER}/server`;
const CLIENT_FILE = `${BUILD_FOLDER}-client/client`;

const texts = defineTexts('grading.native', {
  withoutMakefile: {
    en: 'Its own build files gave no server, so its sources were compiled directly.',
    es: 'Sus archivos de compilación no dieron un servidor, así que se compilaron sus fuentes directamente.',
  },
});

function includesOf({ code }: Source): string[] {
  return [...code.matchAll(INCLUDE)].map(([, name = '']) => name);
}

/** A header stands for the source of the same name too. */
const REFERENCES: References = {
  namesUsedBy: (source) =>
    includesOf(source).flatMap((name) => [
      posix.basename(name),
      ...(HEADER.test(name) ? [`unit ${stemOf(name)}`] : []),
    ]),
  namesOf: (source) => [
    posix.basename(source.path),
    ...(isPart(source) ? [`unit ${stemOf(source.path)}`] : []),
  ],
};

function hasMain(source: Source): boolean {
  return UNIT.test(source.path) && MAIN.test(withoutStrings(source));
}

function isPart(source: Source): boolean {
  return UNIT.test(source.path) && !hasMain(source);
}

function isServer(source: Source): boolean {
  return hasMain(source) && LISTENS.test(source.code);
}

function running(folder: string, path: string): Command {
  return commandIn(folder, `./${pathFrom(folder, path)}`.replace(/^\.\/(?=\.\.?\/)/, ''));
}

/** The programs among `made` that can listen, the likeliest server first. */
export async function serversAmong(
  made: readonly string[],
  { root }: Project,
  folder: string,
): Promise<Command[]> {
  const servers: string[] = [];
  for (const path of made.filter((file) => !/\.(?:o|so|a)$|CMakeFiles\//.test(file))) {
    const bytes = await readFile(join(root, path));
    if (bytes.subarray(0, 4).toString('latin1') === '\x7fELF' && bytes.includes('listen\0'))
      servers.push(path);
  }
  return servers.sort((a, b) => nameScore(b) - nameScore(a)).map((path) => running(folder, path));
}

function ownRecipes(entry: Source, project: Project, folder: string): Recipe[] {
  const launches = (made: readonly string[]): Promise<Command[]> => serversAmong(made, project, folder);
  // Nothing says which of two servers a build file that is above both would give.
  const isOnlyServerIn = (top: string): boolean =>
    !project.sources.some(
      (other) => other !== entry && isUnder(top, other.path) && isServer(other) && !isAside(other.path),
    );
  const [make, cmake] = [/^(?:GNUm|[Mm])akefile$/, /^CMakeLists\.txt$/]
    .map((name) => folderWith(name, entry.path, project))
    .map((top) => (top !== undefined && isOnlyServerIn(top) ? top : undefined));
  // -B: the objects and programs that were handed in may be stale, or another system's.
  if (make !== undefined)
    return [{ build: { folder: make, command: 'make -B -k' }, mayFail: true, launches }];
  if (cmake === undefined) return [];
  const command = `cmake -S . -B ${BUILD_FOLDER} && cmake --build ${BUILD_FOLDER} -- -k`;
  return [{ build: { folder: cmake, command }, mayFail: true, launches }];
}

function compilation(
  compiler: string,
  sources: readonly Source[],
  home: string,
  executable: string,
): Command {
  const includes = sources.flatMap(includesOf);
  const included = new Set(includes.map((name) => posix.basename(name)));
  const units = sources.filter(({ path }) => UNIT.test(path) && !included.has(posix.basename(path)));
  const headers = sources.filter(({ path }) => HEADER.test(path)).map(({ path }) => posix.dirname(path));
  const linked = Object.entries(LIBRARIES).filter(([header]) =>
    includes.some((name) => name.startsWith(header)),
  );
  return commandIn(
    home,
    ...[compiler, ...LENIENT, '-o', pathFrom(home, executable)],
    ...[...new Set(headers)].filter((path) => path !== home).map((path) => `-I${pathFrom(home, path)}`),
    ...units.map(({ path }) => pathFrom(home, path)),
    ...['-pthread', '-lm', ...linked.flatMap(([, flags]) => flags)],
  );
}

async function recipesFor(
  entry: Source,
  needed: Source[],
  whole: Source[],
  { project, isForClient }: BuildContext,
): Promise<Recipe[]> {
  const home = posix.dirname(entry.path);
  const folder = await workingFolder(project, needed, home.replace(/(?:^|\/)src$/, '') || '.');
  const executable = isForClient ? CLIENT_FILE : SERVER_FILE;
  const output = join(project.root, posix.dirname(executable));
  // An override's build may have left a link here.
  await rm(output, { recursive: true, force: true });
  await mkdir(output);
  // The compiler may run as another user.
  await chmod(output, 0o777);
  const own = isForClient ? [] : ownRecipes(entry, project, folder);
  // Many a .c file is C++, and has only ever been given to g++.
  const compilers = needed.every(({ path }) => /\.[ch]$/.test(path)) ? ['gcc', 'g++'] : ['g++'];
  const plain = compilers.flatMap((compiler) =>
    (whole.length > needed.length ? [needed, whole] : [needed]).map((sources) => ({
      build: compilation(compiler, sources, home, executable),
      launches: () => [running(folder, executable)],
      ...(own.length > 0 && { note: texts.withoutMakefile() }),
    })),
  );
  return [...own, ...plain];
}

export function nativePrograms(context: BuildContext): Program[] {
  const sources = context.project.sources.filter(({ path }) => UNIT.test(path) || HEADER.test(path));
  const graph = graphOf(sources, REFERENCES);
  const parts = sources.filter(isPart);
  return sources.filter(hasMain).map((entry) => {
    const needed = reachedFrom(entry, graph);
    // One header often declares what several sources define.
    const beside = parts.filter(({ path }) => posix.dirname(path) === posix.dirname(entry.path));
    const whole = [...new Set([...needed, ...beside.flatMap((part) => reachedFrom(part, graph))])];
    const evidence = nameScore(entry.path) < 0 ? needed : whole;
    return {
      entry: entry.path,
      sources: evidence,
      listeners: evidence.filter(({ code }) => LISTENS.test(code)),
      recipes: () => recipesFor(entry, needed, whole, context),
    };
  });
}
