import { posix } from 'node:path';
import { workingFolder } from './data-files.js';
import { type BuildContext, type Command, commandIn, folderWith, type Program, pathFrom } from './recipe.js';
import { ancestorsOf, graphOf, type Project, reachedFrom, type Source, stemOf } from './sources.js';

const PYTHON = process.platform === 'win32' ? 'python' : 'python3';

interface ScriptLanguage {
  readonly extension: RegExp;
  readonly listens: RegExp;
  /** Shows that a file which others import is also a program. */
  readonly runsAlone: RegExp;
  importsOf(source: Source): string[];
  home(entry: string, project: Project): string;
  launches(entry: string, folder: string): Command[];
}

const python: ScriptLanguage = {
  extension: /\.py$/i,
  listens: /\.listen\s*\(|start_server|create_server|TCPServer/,
  runsAlone: /__main__/,
  importsOf: ({ code }) =>
    (code.match(/^[ \t]*(?:from|import)[ \t].*/gm) ?? []).flatMap(
      (line) => line.match(/[\p{L}\d_]+/gu) ?? [],
    ),
  home: (entry) => posix.dirname(entry),
  launches: (entry, folder) => [
    commandIn(folder, PYTHON, pathFrom(folder, entry)),
    // A file of a package finds its imports only when it is run as a module.
    ...ancestorsOf(entry)
      .slice(1, 3)
      .map((top) =>
        commandIn(top, PYTHON, '-m', pathFrom(top, entry).slice(0, -'.py'.length).replaceAll('/', '.')),
      ),
  ],
};

const node: ScriptLanguage = {
  extension: /\.[cm]?js$/i,
  listens: /\.listen\s*\(/,
  runsAlone: /require\.main|import\.meta\.main/,
  importsOf: ({ code }) =>
    [...code.matchAll(/\b(?:require|from|import)[ (]{0,3}['"`](\.[^'"`\n]*)/g)].map(([, path = '']) =>
      stemOf(path),
    ),
  home: (entry, project) => folderWith(/^package\.json$/, entry, project) ?? posix.dirname(entry),
  launches: (entry, folder) => [commandIn(folder, 'node', pathFrom(folder, entry))],
};

/** A package is imported by the name of its folder. */
function namesOf({ path }: Source): string[] {
  const stem = stemOf(path);
  return stem === '__init__' || stem === 'index' ? [stem, posix.basename(posix.dirname(path))] : [stem];
}

function programsIn(language: ScriptLanguage, project: Project): Program[] {
  const sources = project.sources.filter(({ path }) => language.extension.test(path));
  const graph = graphOf(sources, { namesUsedBy: language.importsOf, namesOf });
  const imported = new Set(
    [...graph].flatMap(([{ path }, used]) => (/test|prueba/i.test(stemOf(path)) ? [] : used)),
  );
  return sources
    .filter(
      (source) =>
        !imported.has(source) ||
        language.runsAlone.test(source.code) ||
        /^(?:main|serv)/i.test(stemOf(source.path)),
    )
    .map((entry) => {
      const needed = reachedFrom(entry, graph);
      return {
        entry: entry.path,
        sources: needed,
        listeners: needed.filter(({ code }) => language.listens.test(code)),
        async recipes() {
          const folder = await workingFolder(project, needed, language.home(entry.path, project));
          return [{ launches: () => language.launches(entry.path, folder) }];
        },
      };
    });
}

export function scriptPrograms({ project }: BuildContext): Program[] {
  return [python, node].flatMap((language) => programsIn(language, project));
}
