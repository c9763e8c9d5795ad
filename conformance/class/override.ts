import { readdir } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { z } from 'zod';
import type { Student } from '../../reports/class/model.js';
import { CLOCK_TIME } from '../../settings/late-work.js';
import { complain, isMapping, readSettingsFile } from '../../settings/settings-file.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import type { Appeal } from '../engine/appeals.js';
import { deathCaseId } from '../engine/deaths.js';
import { folded, likeness, theOnly } from './input/names.js';
import type { Instructions } from './job.js';

/** What a student calls the file. Notepad may add `.txt`. */
export const OWN_OVERRIDE = /(?:^|\/)ruleta-bench\.ya?ml(?:\.txt)?$/i;
const OF_THE_CLASS = /^(?:class|clase)$/i;
/** No submission has this id. */
const EVERYONE = '';
const LONGEST_COMMAND = 4000;
const LONGEST_REASON = 500;

const texts = defineTexts('grading.override', {
  noFolder: { en: 'There is no folder {folder}.', es: 'No existe la carpeta {folder}.' },
  nobody: {
    en: '{path} was not used: it must be called SUBMISSION.yaml, after exactly one submission, or class.yaml.',
    es: 'No se ha usado {path}: debe llamarse ENTREGA.yaml, como una sola de las entregas, o clase.yaml.',
  },
  noDialect: { en: 'This game has no dialects.', es: 'Este juego no tiene dialectos.' },
  twice: {
    en: 'Two override files are for {id}: keep one.',
    es: 'Hay dos archivos de ajustes para {id}: deja uno.',
  },
  wholeClass: { en: 'the whole class', es: 'toda la clase' },
  commas: {
    en: 'Between braces, a reason with commas must go in quotes.',
    es: 'Entre llaves, un motivo con comas debe ir entre comillas.',
  },
  noReason: {
    en: 'Give a reason, which the student will read.',
    es: 'Indica un motivo, que leerá el estudiante.',
  },
  oneException: {
    en: 'Give either "waive: true", or one or both of "deadline" and "handedIn".',
    es: 'Indica "waive: true", o bien "deadline", "handedIn" o ambas.',
  },
  noDeadline: {
    en: 'The policy sets no deadline, so "late" does nothing in {path}.',
    es: 'La política no fija ningún plazo, así que "late" no hace nada en {path}.',
  },
});

const NO_DIALECT = z.custom<object>(() => false, { params: { message: texts.noDialect() } });
const COMMAND = z
  .string()
  .trim()
  .min(1)
  .max(LONGEST_COMMAND)
  .regex(/^[^\0]*$/);
const REASON = z.preprocess(
  (why) => (typeof why === 'string' ? why.replace(/\s+/g, ' ').trim() : (why ?? '')),
  z
    .string()
    .max(LONGEST_REASON)
    .refine(Boolean, { params: { message: texts.noReason() } }),
);

/** YAML takes what follows a comma between braces for another key, with no value. */
function withReason<Value>(schema: z.ZodType<Value>): z.ZodType<Value> {
  return z.preprocess((given, context) => {
    const entries = isMapping(given) ? Object.entries(given) : [];
    if (entries.some(([key], at) => key === 'why' && entries[at + 1]?.[1] === null))
      complain(context, texts.commas(), ['why']);
    return given;
  }, schema);
}

const RULING = z.strictObject({
  verdict: z.enum(['pass', 'warn', 'fail']),
  why: REASON,
  blocked: z.enum(['pass', 'fail']).optional(),
});
const LATE_EXCEPTION = z
  .strictObject({
    waive: z.literal(true).optional(),
    deadline: CLOCK_TIME.optional(),
    /** In place of the worksheet's date. */
    handedIn: CLOCK_TIME.optional(),
    why: REASON,
  })
  .refine(({ waive, deadline, handedIn }) => !waive !== !(deadline ?? handedIn), {
    params: { message: texts.oneException() },
  });
export type LateException = z.infer<typeof LATE_EXCEPTION>;

/** What decides how a submission is run. */
export interface Override extends Instructions {
  /** As a dialect file would hold it. */
  readonly dialect?: object | undefined;
}

export interface ClassAppeal extends Appeal {
  readonly path: string;
  readonly isForClass: boolean;
}

function runningKeys(dialect: z.ZodType<object> = NO_DIALECT) {
  return { folder: COMMAND, server: COMMAND, build: COMMAND, launch: COMMAND, client: COMMAND, dialect };
}

/** Only a teacher's file has these. */
function scoringKeys(ids: readonly string[]) {
  const verdicts = z.partialRecord(
    z.enum([...ids, ...ids.filter((id) => id.includes('/')).map(deathCaseId)]),
    withReason(RULING),
  );
  return { verdicts: verdicts.nullable(), late: withReason(LATE_EXCEPTION).nullable() };
}

export function readOverride(path: string, dialectSchema?: z.ZodType<object>): Promise<Override> {
  return readSettingsFile(path, z.strictObject(runningKeys(dialectSchema)).partial());
}

/** The student whom a teacher means by a submission's folder, a participant number or a name. */
export function studentCalled(name: string, students: readonly Student[]): Student | undefined {
  return (
    students.find(({ id }) => id === name.normalize('NFC')) ??
    theOnly(students, ({ id, participant }) => folded(id) === folded(name) || participant === name) ??
    theOnly(students, (student) => likeness(student.name, name))
  );
}

export class Overrides {
  /** Of those whose file says anything of how to run them. */
  readonly byId = new Map<string, Override>();
  readonly appeals = new Map<string, readonly ClassAppeal[]>();
  readonly late = new Map<string, LateException>();
  readonly remarks: Message[] = [];

  /** The class's and then the student's, and in each a clause before its cases: the last has the last word. */
  appealsOf(id: string): ClassAppeal[] {
    return [EVERYONE, id].flatMap((owner) => this.appeals.get(owner) ?? []);
  }

  lateOf(id: string): LateException | undefined {
    const [own, shared] = [this.late.get(id), this.late.get(EVERYONE)];
    // To correct one student's date takes away nothing that the class was given.
    return own && !own.waive && !own.deadline ? { ...shared, ...own } : (own ?? shared);
  }
}

interface OverrideRules {
  readonly students: readonly Student[];
  /** Of every clause and case. */
  readonly ids: readonly string[];
  readonly hasDeadline: boolean;
  readonly dialectSchema: z.ZodType<object> | undefined;
}

function ownerOf(fileName: string, students: readonly Student[]): string | undefined {
  const { name, ext } = parse(fileName.replace(/\.txt$/i, ''));
  if (!/^\.ya?ml$/i.test(ext)) return undefined;
  return studentCalled(name, students)?.id ?? (OF_THE_CLASS.test(name) ? EVERYONE : undefined);
}

/** The teacher's files. A mistake in any of them stops the run before it begins. */
export async function readOverrides(
  folder: string,
  { students, ids, hasDeadline, dialectSchema }: OverrideRules,
): Promise<Overrides> {
  const names = await readdir(folder).catch(() => {
    throw new UserError(texts.noFolder({ folder }));
  });
  const ofClass = z.strictObject(scoringKeys(ids)).partial();
  const ofStudent = z.strictObject({ ...runningKeys(dialectSchema), ...scoringKeys(ids) }).partial();
  const overrides = new Overrides();
  for (const name of names.filter((each) => !/^\.|~$/.test(each)).sort()) {
    const path = join(folder, name);
    const owner = ownerOf(name, students);
    if (owner === undefined) {
      overrides.remarks.push(texts.nobody({ path }));
      continue;
    }
    if (overrides.appeals.has(owner)) throw new UserError(texts.twice({ id: owner || texts.wholeClass() }));
    const isForClass = owner === EVERYONE;
    const { verdicts, late, ...running } = await readSettingsFile(path, isForClass ? ofClass : ofStudent);
    const appeals = Object.entries(verdicts ?? {}).flatMap(([id, ruling]) =>
      !ruling
        ? []
        : {
            id,
            ...ruling,
            path,
            isForClass,
          },
    );
    overrides.appeals.set(
      owner,
      appeals.sort((a, b) => Number(a.id.includes('/')) - Number(b.id.includes('/'))),
    );
    if (Object.keys(running).length > 0) overrides.byId.set(owner, running);
    if (late) overrides.late.set(owner, late);
    if (late && !hasDeadline) overrides.remarks.push(texts.noDeadline({ path }));
  }
  return overrides;
}
