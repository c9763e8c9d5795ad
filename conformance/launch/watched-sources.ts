// Tells when a project's sources change. It polls: the system's notices miss WSL's, Docker's and network drives.
import { createHash } from 'node:crypto';
import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { defineTexts, UserError } from '../../text/messages.js';

/** Listed, so that class files, a server's data, reports and an editor's backups are none of them. */
const SOURCE =
  /\.(?:java|kts?|scala|groovy|gradle|[ch](?:c|h|pp|xx)?|cmake|mk|py|[cm]?[jt]s|go|rs|cs|csproj|rb|php|pl|exs?|erl|hs|dart|swift|sh|bat|ps1)$|^(?:(?:GNU)?makefile|CMakeLists\.txt|pom\.xml|build\.xml|Cargo\.toml|go\.mod|package\.json)$/i;
const NOT_THE_USERS = /^(?:node_modules|venv|__pycache__|CMakeFiles)$/;
/** Only at the top: further down, these may be packages. */
const BUILD_OUTPUT = /^(?:build|target|dist|out|obj|cmake-build-.*)$/;
const MOST_ENTRIES = 20_000;

const texts = defineTexts('watchedSources', {
  missing: {
    en: 'There is no file or folder {path} to watch.',
    es: 'No existe {path}, y no se puede vigilar.',
  },
  none: {
    en: 'There is no source file in {path}. Name the folder or the files after --watch.',
    es: 'No hay código fuente en {path}. Indica la carpeta o los archivos tras --watch.',
  },
  tooMany: {
    en: '{path} holds too many files to watch. Name the folder of the sources after --watch.',
    es: '{path} tiene demasiados archivos que vigilar. Indica la carpeta del código tras --watch.',
  },
});

/** A file may go, or be locked, while it is looked at. */
function orUndefined<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

function entriesOf(folder: string): Dirent[] {
  const entries = orUndefined(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.filter(({ name }) => !name.startsWith('.'));
}

/** A file that is named is a source, whatever its kind. */
function sourcesAt(root: string): string[] {
  if (!orUndefined(() => statSync(root).isDirectory())) return [root];
  const [folders, sources] = [[root], [] as string[]];
  let count = 0;
  for (const folder of folders)
    for (const entry of entriesOf(folder)) {
      const { name } = entry;
      if (++count > MOST_ENTRIES) throw new UserError(texts.tooMany({ path: root }));
      const isLeftOut = NOT_THE_USERS.test(name) || (folder === root && BUILD_OUTPUT.test(name));
      if (entry.isDirectory() && !isLeftOut) folders.push(join(folder, name));
      else if (SOURCE.test(name)) sources.push(join(folder, name));
    }
  return sources;
}

export class WatchedSources {
  private readonly roots: readonly string[];
  private known = new Map<string, { stamp: string; digest: string }>();

  /** `settings` are files to watch too, should they exist. */
  constructor(paths: readonly string[], settings: readonly string[] = []) {
    for (const path of paths) {
      if (!orUndefined(() => statSync(path))) throw new UserError(texts.missing({ path }));
      if (sourcesAt(resolve(path)).length === 0) throw new UserError(texts.none({ path: resolve(path) }));
    }
    this.roots = [...paths, ...settings].map((path) => resolve(path));
    this.changes();
  }

  /** The files that have come, gone or got other contents since the last call. */
  changes(): string[] {
    const before = this.known;
    this.known = new Map();
    for (const path of this.roots.flatMap(sourcesAt)) {
      const stats = orUndefined(() => statSync(path));
      if (!stats?.isFile()) continue;
      const stamp = [stats.size, stats.mtimeMs, stats.ctimeMs].join();
      const old = before.get(path);
      const digest =
        old?.stamp === stamp
          ? old.digest
          : orUndefined(() => createHash('sha256').update(readFileSync(path)).digest('hex'));
      if (digest) this.known.set(path, { stamp, digest });
    }
    return [...new Set([...before.keys(), ...this.known.keys()])].filter(
      (path) => before.get(path)?.digest !== this.known.get(path)?.digest,
    );
  }
}
