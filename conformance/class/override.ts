import { readdir } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { z } from 'zod';
import type { Student } from '../../reports/class/model.js';
import { readSettingsFile } from '../../settings/settings-file.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { folded, likeness, theOnly } from './input/names.js';
import type { Instructions } from './job.js';

/** What a student calls the file. Notepad may add `.txt`. */
export const OWN_OVERRIDE = /(?:^|\/)ruleta-bench\.ya?ml(?:\.txt)?$/i;
const LONGEST_COMMAND = 4000;

const texts = defineTexts('grading.override', {
  noFolder: { en: 'There is no folder {folder}.', es: 'No existe la carpeta {folder}.' },
  nobody: {
    en: '{path} was not used: it must be called SUBMISSION.yaml, after exactly one submission.',
    es: 'No se ha usado {path}: debe llamarse ENTREGA.yaml, como una sola de las entregas.',
  },
  noDialect: { en: 'This game has no dialects.', es: 'Este juego no tiene dialectos.' },
  twice: {
    en: 'Two override files are for {id}: keep one.',
    es: 'Hay dos archivos de ajustes para {id}: deja uno.',
  },
});

const NO_DIALECT = z.custom<object>(() => false, { params: { message: texts.noDialect() } });

export interface Override extends Instructions {
  /** As a dialect file would hold it. */
  readonly dialect?: object | undefined;
}

export function readOverride(path: string, dialectSchema: z.ZodType<object> = NO_DIALECT): Promise<Override> {
  const text = z
    .string()
    .trim()
    .min(1)
    .max(LONGEST_COMMAND)
    .regex(/^[^\0]*$/);
  const schema = z.strictObject({
    folder: text,
    server: text,
    build: text,
    launch: text,
    client: text,
    dialect: dialectSchema,
  });
  return readSettingsFile(path, schema.partial());
}

/** The student whom a teacher means by a submission's folder, a participant number or a name. */
export function studentCalled(name: string, students: readonly Student[]): Student | undefined {
  return (
    students.find(({ id }) => id === name.normalize('NFC')) ??
    theOnly(students, ({ id, participant }) => folded(id) === folded(name) || participant === name) ??
    theOnly(students, (student) => likeness(student.name, name))
  );
}

interface Overrides {
  readonly byId: ReadonlyMap<string, Override>;
  readonly remarks: readonly Message[];
}

/** The teacher's files. A mistake in any of them stops the run before it begins. */
export async function readOverrides(
  folder: string,
  students: readonly Student[],
  dialectSchema: z.ZodType<object> | undefined,
): Promise<Overrides> {
  const names = await readdir(folder).catch(() => {
    throw new UserError(texts.noFolder({ folder }));
  });
  const byId = new Map<string, Override>();
  const remarks: Message[] = [];
  for (const name of names.filter((each) => !/^\.|~$/.test(each)).sort()) {
    const path = join(folder, name);
    const file = parse(name.replace(/\.txt$/i, ''));
    const student = /^\.ya?ml$/i.test(file.ext) ? studentCalled(file.name, students) : undefined;
    if (!student) remarks.push(texts.nobody({ path }));
    else if (byId.has(student.id)) throw new UserError(texts.twice({ id: student.id }));
    else byId.set(student.id, await readOverride(path, dialectSchema));
  }
  return { byId, remarks };
}
