import { stripVTControlCharacters } from 'node:util';

/** Stands between the output of one start of a launched server and the next. */
export const RESTART_MARK = '\n--- restart ---\n';

/** The last lines that hold anything, without colour codes. They are still untrusted text. */
export function lastLines(output: string, count: number): string[] {
  return stripVTControlCharacters(output)
    .split(/[\r\n]+/)
    .map((line) => line.replaceAll('\t', '    ').trimEnd())
    .filter(Boolean)
    .slice(-count);
}
