import { readFileSync } from 'node:fs';

/** This module runs from dist/text/. The build copies nothing, so the package ships data/ beside dist/. */
const DATA_FOLDER = new URL('../../data/', import.meta.url);

/** The lines of one of the package's own files, without blank lines and `#` comments. */
export function readDataLines(name: string): string[] {
  return readFileSync(new URL(name, DATA_FOLDER), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('#'));
}
