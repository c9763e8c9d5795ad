// A teacher's modules are code that may import more, so a class keeps their paths and a digest, not copies.
import { createHash } from 'node:crypto';
import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isModulePath } from '../../settings/module-file.js';

const SCRIPT = /\.[cm]?[jt]s$/;
const RELATIVE_PATH = /(?<=['"`])\.\.?\/[^'"`\n\0]+(?=['"`])/g;

export interface GameOptions {
  readonly game?: string | undefined;
  readonly cases?: string | undefined;
}

/** Those of the options that are paths, by flag. */
export function modulesOf({ game, cases }: GameOptions): GameOptions {
  return { ...(game !== undefined && isModulePath(game) && { game }), ...(cases !== undefined && { cases }) };
}

/** A module, and the files that it or they name by a relative path in quotation marks. By their real paths. */
async function filesOf(path: string, found = new Map<string, Buffer>()): Promise<Map<string, Buffer>> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return found;
  const real = await realpath(path);
  if (found.has(real)) return found;
  const content = await readFile(real);
  found.set(real, content);
  const named = SCRIPT.test(real) ? content.toString().match(RELATIVE_PATH) : null;
  for (const each of named ?? []) await filesOf(join(dirname(real), each), found);
  return found;
}

export interface OwnModules {
  readonly files: readonly string[];
  /** By flag. */
  readonly digests: Readonly<Record<string, string>>;
}

export async function readModules(options: GameOptions): Promise<OwnModules> {
  const files: string[] = [];
  const digests: Record<string, string> = {};
  for (const [flag, path] of Object.entries(modulesOf(options))) {
    const found = await filesOf(path);
    files.push(...found.keys());
    // Shards may be checked out with other line ends.
    const contents = [...found.values()].map((bytes) => bytes.toString('latin1').replaceAll('\r\n', '\n'));
    digests[flag] = createHash('sha256').update(JSON.stringify(contents)).digest('hex');
  }
  return { files, digests };
}
