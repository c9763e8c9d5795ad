import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { defineTexts, type Message, UserError } from '../../../protocol/text.js';
import { CLASS_FILES, STATUSES, SUBMISSION_FILES } from '../../../reports/class/model.js';
import { renderJson } from '../../../reports/json.js';
import type { RunRecord } from '../../../reports/record.js';
import { readRecord } from '../../../reports/record-file.js';
import { textsUsedBy } from '../../../reports/texts-used.js';
import type { Examined } from '../examine.js';

const texts = defineTexts('grading.folder', {
  damaged: {
    en: '{path} is damaged, or from another version of ruleta-bench.',
    es: '{path} está dañado o es de otra versión de ruleta-bench.',
  },
  taken: {
    en: '{path} is not from grade, and would be overwritten. Give another folder with --out.',
    es: '{path} no lo ha escrito grade, y se sobrescribiría. Indica otra carpeta con --out.',
  },
  unwritable: {
    en: 'Cannot write {path} ({code}). If it is open in another program, close it and repeat the command.',
    es: 'No se puede escribir {path} ({code}). Si está abierto en otro programa, ciérralo y repite el comando.',
  },
});

const TEXT = z.object({ en: z.string(), es: z.string() });
const MESSAGE: z.ZodType<Message> = z.lazy(() =>
  z.object({
    key: z.string(),
    params: z.record(z.string(), z.union([z.string(), z.number(), MESSAGE])).optional(),
  }),
);
const ONE_FOLDER = /^[^.\\/\p{Cc}][^\\/\p{Cc}]*$/u;

const ROSTER = z.object({
  format: z.literal(1),
  title: z.string(),
  /** A digest of all that a grade depends on, but for the submission. */
  settings: z.string(),
  maxUnjudged: z.number(),
  parts: z.array(z.object({ id: z.string(), title: TEXT, outOf: z.number(), byHand: z.boolean() })),
  /** The whole class, also where this folder holds one shard of it. */
  students: z.array(
    z.object({
      id: z.string().regex(ONE_FOLDER),
      name: z.string(),
      participant: z.string().nullable(),
      feedbackPrefix: z.string().nullable(),
    }),
  ),
});
export type Roster = z.infer<typeof ROSTER>;

const RESULT = z.object({
  settings: z.string(),
  fingerprint: z.string(),
  hasRecord: z.boolean(),
  outcome: z.object({
    status: z.enum(STATUSES),
    reason: MESSAGE.nullable(),
    notes: z.array(MESSAGE),
    steps: z.array(
      z.object({
        kind: z.enum(['build', 'launch', 'judge']),
        folder: z.string(),
        command: z.string(),
        failure: MESSAGE.nullable(),
        output: z.string(),
      }),
    ),
  }),
  texts: z.record(z.string(), TEXT),
});
export type Result = z.infer<typeof RESULT>;

async function readJson<Value>(path: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
  try {
    return schema.parse(JSON.parse(await readFile(path, 'utf8')));
  } catch {
    return undefined;
  }
}

/** The results of a class on disk. */
export class ClassFolder {
  constructor(
    readonly path: string,
    readonly roster: Roster,
  ) {}

  static isAt(path: string): boolean {
    return existsSync(join(path, CLASS_FILES.roster));
  }

  static async open(path: string): Promise<ClassFolder> {
    const file = join(path, CLASS_FILES.roster);
    const roster = await readJson(file, ROSTER);
    if (!roster) throw new UserError(texts.damaged({ path: file }));
    return new ClassFolder(path, roster);
  }

  /** Keeps the results that are there, and replaces nothing that is not its own. */
  static async create(path: string, roster: Roster): Promise<ClassFolder> {
    const { page, grades, worksheet, feedback } = CLASS_FILES;
    const taken = [page, grades, worksheet, feedback].map((name) => join(path, name)).find(existsSync);
    if (taken && !ClassFolder.isAt(path)) throw new UserError(texts.taken({ path: taken }));
    const folder = new ClassFolder(path, roster);
    await folder.write(CLASS_FILES.roster, renderJson(roster));
    return folder;
  }

  /** A file is either whole or as it was. */
  async write(name: string, content: string | Buffer): Promise<void> {
    const path = join(this.path, name);
    const partial = `${path}.${process.pid}.partial`;
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(partial, content);
      await rename(partial, path);
    } catch (error) {
      await rm(partial, { force: true }).catch(() => {});
      throw new UserError(texts.unwritable({ path, code: (error as NodeJS.ErrnoException).code ?? 'EIO' }));
    }
  }

  /** Undefined unless it is whole, and was reached under the roster's settings. */
  async resultOf(id: string): Promise<Result | undefined> {
    const result = await readJson(join(this.path, id, SUBMISSION_FILES.outcome), RESULT);
    const isWhole = !result?.hasRecord || existsSync(join(this.path, id, SUBMISSION_FILES.record));
    return result?.settings === this.roster.settings && isWhole ? result : undefined;
  }

  recordOf(id: string): Promise<RunRecord> {
    return readRecord(join(this.path, id, SUBMISSION_FILES.record));
  }

  async save(id: string, fingerprint: string, { outcome, texts: told, record }: Examined): Promise<void> {
    const { outcome: outcomeFile, ...others } = SUBMISSION_FILES;
    for (const name of [outcomeFile, ...Object.values(others)])
      await rm(join(this.path, id, name), { force: true });
    if (record) await this.write(join(id, SUBMISSION_FILES.record), renderJson(record));
    const result = {
      settings: this.roster.settings,
      fingerprint,
      hasRecord: record !== undefined,
      outcome,
      texts: { ...told, ...textsUsedBy(outcome) },
    };
    await this.write(join(id, outcomeFile), renderJson(result));
  }
}
