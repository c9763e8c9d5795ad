// Which of a student's files are those that the teacher gave out.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { renderJson } from '../../../reports/json.js';
import { UserError } from '../../../text/messages.js';
import { type ClassFolder, readJson } from '../results/class-folder.js';
import { starterFiles } from '../similarity/works.js';
import { textOf } from '../source-code.js';

const KEPT_FILE = '.given.json';
const LARGEST_TEXT = 2_000_000;

/** The same under any name, encoding or layout. */
function digestOf(bytes: Buffer): string {
  const content = bytes.length > LARGEST_TEXT ? bytes : textOf(bytes).replace(/\s+/g, '');
  return createHash('sha256').update(content).digest('hex');
}

/** The digests of the starter's files. They are kept, since it may be moved. */
export async function givenIn(folder: ClassFolder, starter: string | undefined): Promise<string[]> {
  if (starter === undefined) return [];
  const files = await starterFiles(starter).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
  });
  if (!files) return (await readJson(join(folder.path, KEPT_FILE), z.array(z.string()))) ?? [];
  const given = [...files.values()].flatMap((bytes) => (bytes?.length ? digestOf(bytes) : [])).sort();
  await folder.write(KEPT_FILE, renderJson(given));
  return given;
}

export function givenAmong(files: ReadonlyMap<string, Buffer>, given: readonly string[]): string[] {
  const digests = new Set(given);
  return [...files].flatMap(([path, bytes]) =>
    digests.size > 0 && digests.has(digestOf(bytes)) ? path : [],
  );
}
