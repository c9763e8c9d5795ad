// All that the teacher writes or downloads. It is read anew each time that a class is published.
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { type ZodType, z } from 'zod';
import { CLASS_FILES } from '../../../reports/class/model.js';
import { defineTexts, UserError } from '../../../text/messages.js';
import { Overrides, readOverrides } from '../override.js';
import { ClassFolder, type Roster } from './class-folder.js';
import { type Marks, NO_MARKS, readMarks } from './marks.js';
import { readWorksheet, type Worksheet } from './worksheet.js';

/** Where nothing is run, a dialect is not looked into. */
const ANY_DIALECT = { dialectSchema: z.looseObject({}) };

const texts = defineTexts('grading.teacherFiles', {
  ownWorksheet: {
    en: '{path} is where the filled worksheet goes. Give the one that you downloaded, kept somewhere else.',
    es: '{path} es donde se escribe la hoja rellenada. Indica la que descargaste, guardada en otro sitio.',
  },
});

export interface TeacherFiles {
  readonly worksheet?: string | undefined;
  readonly marks?: string | undefined;
  readonly overrides?: string | undefined;
  readonly starter?: string | undefined;
  readonly earlier?: string | undefined;
}

interface TeacherSheets {
  readonly worksheet: Worksheet | undefined;
  readonly marks: Marks;
  readonly overrides: Overrides;
}

async function idsIn(folder: ClassFolder): Promise<readonly string[]> {
  if (folder.roster.ids) return folder.roster.ids;
  const { clauses = [], cases = [] } = (await folder.someRecord()) ?? {};
  return [...clauses, ...cases].map(({ id }) => id);
}

/** Also called before the run, so that a mistake in them shows at once, and while the `earlier` roster stands. */
export async function readSheets(
  files: TeacherFiles,
  out: string,
  roster: Roster,
  earlier = roster,
  { dialectSchema }: { dialectSchema: ZodType<object> | undefined } = ANY_DIALECT,
): Promise<TeacherSheets> {
  const worksheet = files.worksheet === undefined ? undefined : await readWorksheet(files.worksheet);
  const filled = await realpath(join(out, CLASS_FILES.worksheet)).catch(() => undefined);
  if (files.worksheet !== undefined && (await realpath(files.worksheet)) === filled)
    throw new UserError(texts.ownWorksheet({ path: files.worksheet }));
  const [marks, overrides] = (['marks', 'overrides'] as const).map(
    (name) => files[name] ?? [join(out, CLASS_FILES[name])].find(existsSync),
  );
  return {
    worksheet,
    marks: marks === undefined ? NO_MARKS : await readMarks(marks, roster, earlier.parts),
    overrides:
      overrides === undefined
        ? new Overrides()
        : await readOverrides(overrides, {
            students: roster.students,
            ids: await idsIn(new ClassFolder(out, roster)),
            hasDeadline: roster.policy?.late !== undefined,
            dialectSchema,
          }),
  };
}
