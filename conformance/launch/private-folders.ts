// The folders in which a server may keep files, and which each of its copies must therefore have to itself.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname } from 'node:path';

/** No server writes there, or a copy gets an empty one. */
const SYSTEM = /^\/(?:usr|bin|sbin|lib\w*|etc|proc|sys|dev|run|snap|nix)(?:\/|$)/;
/** The options of an overlay have no way to quote these. */
const UNQUOTABLE = /[,:\\"]/;

function isInside(path: string, folder: string): boolean {
  return path.startsWith(`${folder}/`);
}

function folderOf(path: string): string[] {
  const found = statSync(path, { throwIfNoEntry: false });
  return found ? [realpathSync(found.isDirectory() ? path : dirname(path))] : [];
}

/**
 * Around the folders that the server runs in, those that its command names, and the usual ones. Each is as
 * wide as can be overlaid: the user's own, with nothing mounted in it. Undefined where one that it runs in cannot be.
 */
export function privateFolders(command: string, workingFolders: readonly string[]): string[] | undefined {
  const mounts = readFileSync('/proc/self/mountinfo', 'utf8')
    .split('\n')
    .flatMap((line) => line.split(' ')[4]?.replaceAll('\\040', ' ') ?? []);
  const fits = (folder: string): boolean =>
    folder !== '/' && !UNQUOTABLE.test(folder) && !mounts.some((mount) => isInside(mount, folder));
  const widest = (folder: string): string => {
    const parent = dirname(folder);
    return fits(parent) && statSync(parent).uid === process.getuid?.() ? widest(parent) : folder;
  };

  const needed = workingFolders.flatMap(folderOf);
  if (!needed.every(fits)) return undefined;
  const named = command.match(/(?<![\w.~])\/[^\s'";&|:]+/g) ?? [];
  const likely = [...named, homedir(), tmpdir(), '/tmp', '/var/tmp'].flatMap(folderOf);
  const folders = [
    ...new Set([...needed, ...likely.filter((each) => fits(each) && !SYSTEM.test(each))].map(widest)),
  ];
  return folders.filter((folder) => !folders.some((other) => isInside(folder, other)));
}
