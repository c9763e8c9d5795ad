// All that the bench has ever written on a class's worksheet. Whatever else a worksheet holds is the teacher's.
import { join } from 'node:path';
import { z } from 'zod';
import { CLASS_FILES } from '../../../reports/class/model.js';
import { cellAt, numberIn } from '../input/table-file.js';
import { readJson } from './class-folder.js';
import { readWorksheet } from './worksheet.js';

/** Opens each of the bench's comments. */
export const SIGNATURE = 'ruleta-bench: ';

/** The comment is plain text, and empty where the bench wrote none. */
const FILLING = z.object({ grade: z.number(), comment: z.string() });
export type Filling = z.infer<typeof FILLING>;

/** By participant number. */
export type Fillings = Readonly<Record<string, readonly Filling[]>>;

async function signedIn(path: string): Promise<Fillings> {
  const { participants, columns } = await readWorksheet(path);
  return Object.fromEntries(
    participants.flatMap(({ number, row }) => {
      const [grade, cell] = [numberIn(cellAt(row, columns.grade)), cellAt(row, columns.comment)];
      const start = cell.indexOf(SIGNATURE);
      return grade === undefined || start < 0 ? [] : [[number, [{ grade, comment: cell.slice(start) }]]];
    }),
  );
}

/** In a folder with no list of them, the last filled worksheet shows some. */
export async function readFillings(out: string): Promise<Fillings> {
  const listed = await readJson(join(out, CLASS_FILES.filled), z.record(z.string(), z.array(FILLING)));
  return listed ?? signedIn(join(out, CLASS_FILES.worksheet)).catch(() => ({}));
}
