import { posix } from 'node:path';
import { shellWord } from '../../../reports/rerun.js';
import type { Message } from '../../../text/messages.js';
import { ancestorsOf, type Project, type Source } from './sources.js';

/** Where builds put what they make, at the top of the submission. */
export const BUILD_FOLDER = '.build';

export interface Command {
  /** Relative to the submission. */
  readonly folder: string;
  readonly command: string;
}

/** One way to build a program and start it. */
export interface Recipe {
  readonly build?: Command;
  /** A build that fails on the client may still have made the server. */
  readonly mayFail?: boolean;
  /** Called after the build, with the files that it wrote. Best first. */
  launches(made: readonly string[]): Promise<Command[]> | Command[];
  /** What the teacher should know if this is the one that works. */
  readonly note?: Message;
}

/** A program among a student's files, which may be the server. */
export interface Program {
  readonly entry: string;
  readonly sources: readonly Source[];
  /** Those of its sources that open a port. */
  readonly listeners: readonly Source[];
  /** To try in order. It may first mend the copy of the files. */
  recipes(): Promise<Recipe[]>;
}

export interface BuildContext {
  readonly project: Project;
  /** The teacher's Java libraries: where the bench reads them, and where commands do. */
  readonly libraries: { readonly from: string; readonly at: string } | undefined;
  /** The server has been built by now, and its files must stay. */
  readonly isForClient?: boolean;
}

/** A path as seen from `folder`, which no program can take for an option. */
export function pathFrom(folder: string, path: string): string {
  const relative = posix.relative(`/${folder}`, `/${path}`) || '.';
  return /^[\p{L}\d.]/u.test(relative) ? relative : `./${relative}`;
}

export function commandIn(folder: string, ...words: readonly string[]): Command {
  return { folder, command: words.map(shellWord).join(' ') };
}

/** The nearest folder above `path` that holds a file with such a name. */
export function folderWith(name: RegExp, path: string, { files }: Project): string | undefined {
  const holders = files.filter((file) => name.test(posix.basename(file))).map(posix.dirname);
  return ancestorsOf(path).find((folder) => holders.includes(folder));
}

const ASIDE =
  /\b(?:lib|tests?|pruebas?|ejemplos?|examples?|old|copy|copia|backup|bak|viej[oa]s?|antigu[oa]s?|anterior(?:es)?)\b/i;

/** Its name, or a folder's, says that it is not the work itself: `old/`, `ServidorViejo.java`. */
export function isAside(path: string): boolean {
  return ASIDE.test(path.replace(/(?<=\p{Ll})(?=\p{Lu})|[_\d]/gu, ' '));
}

/** Between the likelier server and the likelier client. */
export function nameScore(path: string): number {
  const scoreOf = (name: string): number => Number(/serv|srv/i.test(name)) - Number(/clien/i.test(name));
  return 4 * scoreOf(posix.basename(path)) + 2 * scoreOf(posix.dirname(path)) - Number(isAside(path));
}
