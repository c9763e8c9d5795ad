import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { CLASS_FILES, STATUSES, SUBMISSION_FILES } from '../../../reports/class/model.js';
import { renderJson } from '../../../reports/json.js';
import { STORED_CHECKS } from '../../../reports/marking/checks.js';
import type { RunRecord } from '../../../reports/record.js';
import { MAX_RECORD_BYTES, readRecord } from '../../../reports/record-file.js';
import { RECORD_SCHEMA } from '../../../reports/record-schema.js';
import { RECORDED_POLICY } from '../../../reports/recorded-policy.js';
import { textsUsedBy } from '../../../reports/texts-used.js';
import { readTextFile } from '../../../settings/text-file.js';
import { writeWhole } from '../../../settings/write-whole.js';
import { defineTexts, LANGUAGES, type Message, UserError } from '../../../text/messages.js';
import type { Judged } from '../judge-submission.js';

const EARLIER_RECORDS = 'earlier';

const texts = defineTexts('grading.folder', {
  earlierRecord: {
    en: 'The run.json in its folder is from an earlier judging, and does not count.',
    es: 'El run.json de su carpeta es de una evaluación anterior, y no cuenta.',
  },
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

const COPY = z.object({ name: z.string(), text: z.string(), path: z.string().optional() });
/** The files that decide verdicts are copied. Paths are relative to the folder. */
const OPTIONS = z
  .object({
    game: z.string(),
    cases: z.string(),
    policy: z.union([z.literal('strict'), COPY]),
    dialect: COPY,
    proverbs: COPY,
    timeout: z.number(),
    timeLimit: z.number(),
    seed: z.number(),
    lang: z.enum(LANGUAGES),
    libs: z.string(),
    overrides: z.string(),
    marks: z.string(),
    worksheet: z.string(),
    starter: z.string(),
    earlier: z.string(),
  })
  .partial();
export type SavedOptions = z.infer<typeof OPTIONS>;

const ROSTER = z.object({
  format: z.literal(1),
  title: z.string(),
  /** A digest of all that decides what a server is sent. Results under another are judged again. */
  settings: z.string(),
  /** The digest under which an earlier version judged, with the same options. Its results stand. */
  formerSettings: z.string().optional(),
  /** What the records are scored under. Without it, each is scored as it was judged. */
  policy: RECORDED_POLICY.optional(),
  /** Of the clauses and cases that an appeal may name. */
  ids: z.array(z.string()).optional(),
  /** The suite's name. A folder with none is of ruleta. */
  game: z.string().default('ruleta'),
  /** The digest of each of the teacher's modules, by its flag. */
  modules: z.record(z.string(), z.string()).optional(),
  options: OPTIONS.optional(),
  maxUnjudged: z.number(),
  parts: z.array(
    z.object({
      id: z.string(),
      title: TEXT,
      outOf: z.number(),
      byHand: z.boolean(),
      isOfClient: z.boolean().optional(),
    }),
  ),
  checks: STORED_CHECKS.optional(),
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
  client: z.object({ summary: MESSAGE, hasRecord: z.boolean() }).optional(),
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

/** A record with no transcripts, which are nine tenths of it, and the state of the file that it came from. */
const BRIEF = z.object({ of: z.string(), record: RECORD_SCHEMA });

export async function readJson<Value>(path: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
  try {
    return schema.parse(JSON.parse(await readFile(path, 'utf8')));
  } catch {
    return undefined;
  }
}

export function unwritable(path: string, error: unknown): UserError {
  return new UserError(texts.unwritable({ path, code: (error as NodeJS.ErrnoException).code ?? 'EIO' }));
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

  /** Its students who are not among `others`, and whose results are still here. */
  studentsBesides(others: Roster['students']): Roster['students'] {
    return this.roster.students.filter(
      ({ id, participant }) =>
        !others.some(
          (other) => other.id === id || (participant !== null && other.participant === participant),
        ) && existsSync(join(this.path, id)),
    );
  }

  /** A file is either whole or as it was. */
  async write(name: string, content: string | Buffer): Promise<void> {
    const path = join(this.path, name);
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeWhole(path, content);
    } catch (error) {
      throw unwritable(path, error);
    }
  }

  /** Undefined unless it is whole, and was reached under the roster's settings. */
  async resultOf(id: string): Promise<Result | undefined> {
    const result = await readJson(join(this.path, id, SUBMISSION_FILES.outcome), RESULT);
    const has = (file: string): boolean => existsSync(join(this.path, id, file));
    const isWhole =
      (!result?.hasRecord || has(SUBMISSION_FILES.record)) &&
      (!result?.client?.hasRecord || has(SUBMISSION_FILES.clientRecord));
    const { settings, formerSettings } = this.roster;
    return result && [settings, formerSettings].includes(result.settings) && isWhole ? result : undefined;
  }

  async someRecord(): Promise<RunRecord | undefined> {
    for (const { id } of this.roster.students)
      if ((await this.resultOf(id))?.hasRecord) return this.recordOf(id);
    return undefined;
  }

  recordOf(id: string): Promise<RunRecord> {
    return readRecord(join(this.path, id, SUBMISSION_FILES.record));
  }

  async clientRecordOf(id: string, { client }: Result): Promise<RunRecord | undefined> {
    return client?.hasRecord ? readRecord(join(this.path, id, SUBMISSION_FILES.clientRecord)) : undefined;
  }

  /** All that scoring needs of a record: its transcripts are empty. */
  async briefOf(id: string, file: string): Promise<RunRecord> {
    const kept = await readJson(join(this.path, id, `.brief-${file}`), BRIEF);
    if (kept?.of === (await this.stateOf(id, file))) return kept.record;
    return this.keepBrief(id, file, await readRecord(join(this.path, id, file)));
  }

  /** A brief record, however it has been scored, whole again. */
  async withTranscripts(id: string, brief: RunRecord): Promise<RunRecord> {
    const file = brief.judged ? SUBMISSION_FILES.clientRecord : SUBMISSION_FILES.record;
    // Its shape was checked when the brief was made.
    const { cases }: RunRecord = JSON.parse(await readTextFile(join(this.path, id, file), MAX_RECORD_BYTES));
    const said = new Map(cases.map((result) => [result.id, result.transcript]));
    return {
      ...brief,
      cases: brief.cases.map((result) => ({ ...result, transcript: said.get(result.id) ?? [] })),
    };
  }

  private async stateOf(id: string, file: string): Promise<string> {
    const { size, mtimeMs } = await stat(join(this.path, id, file));
    return `${size} ${mtimeMs}`;
  }

  private async keepBrief(id: string, file: string, whole: RunRecord): Promise<RunRecord> {
    const record = { ...whole, cases: whole.cases.map((result) => ({ ...result, transcript: [] })) };
    await this.write(
      join(id, `.brief-${file}`),
      JSON.stringify({ of: await this.stateOf(id, file), record }),
    );
    return record;
  }

  /** No record is ever lost: it stays until there is another, and then moves to the earlier ones. */
  async save(id: string, fingerprint: string, judged: Judged): Promise<void> {
    const { outcome, texts: told, record, client, clientRecord } = judged;
    const { outcome: outcomeFile, record: recordFile, ...pages } = SUBMISSION_FILES;
    const recordPath = join(this.path, id, recordFile);
    const earlier = await readFile(recordPath, 'utf8').catch(() => undefined);
    const json = record && renderJson(record);
    if (earlier && json && earlier !== json) {
      const time = (await stat(recordPath)).mtime.toISOString().replaceAll(':', '-');
      await this.write(join(id, EARLIER_RECORDS, `${time}.json`), earlier);
    }
    for (const name of [outcomeFile, ...Object.values(pages)])
      await rm(join(this.path, id, name), { force: true });
    if (json) await this.write(join(id, recordFile), json);
    if (clientRecord) await this.write(join(id, SUBMISSION_FILES.clientRecord), renderJson(clientRecord));
    if (record) await this.keepBrief(id, recordFile, record);
    if (clientRecord) await this.keepBrief(id, SUBMISSION_FILES.clientRecord, clientRecord);
    const noted =
      earlier && !json ? { ...outcome, notes: [...outcome.notes, texts.earlierRecord()] } : outcome;
    const result = {
      settings: this.roster.settings,
      fingerprint,
      hasRecord: record !== undefined,
      client,
      outcome: noted,
      texts: { ...told, ...textsUsedBy(noted) },
    };
    await this.write(join(id, outcomeFile), renderJson(result));
  }
}
