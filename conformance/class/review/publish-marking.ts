import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { CLASS_FILES, type ClassReport, type Student } from '../../../reports/class/model.js';
import { renderJson } from '../../../reports/json.js';
import { type Evidence, REVIEW_FOLDER, WORK_PAGE } from '../../../reports/marking/model.js';
import { type MarkedStudent, renderMarkingPage } from '../../../reports/marking/page.js';
import type { Language } from '../../../text/messages.js';
import { type ClassFolder, readJson } from '../results/class-folder.js';
import { handedInOf } from '../results/handed-in.js';
import { givenAmong } from './given.js';
import { marksSheetOf } from './marks-sheet.js';
import { Reviewer } from './reviewer.js';

/** Raise it when a submission's page or evidence changes, so that those in class folders are made again. */
const REVIEW_FORMAT = 2;
const EVIDENCE_FILE = 'evidence.json';
const IDENTITY_FILE = '.marking.json';

const PLACE = z.object({ anchor: z.string(), label: z.string(), quote: z.string() });
const FINDING = z.object({ text: z.string(), isAbsent: z.boolean(), places: z.array(PLACE) });
const KEPT = z.object({
  digest: z.string(),
  evidence: z.array(z.object({ part: z.string().optional(), title: z.string(), findings: z.array(FINDING) })),
});

/** Random, since the same students hand in many assignments, perhaps into a folder of the same name. */
async function classIdOf(folder: ClassFolder): Promise<string> {
  const kept = await readJson(join(folder.path, IDENTITY_FILE), z.object({ classId: z.string() }));
  const identity = kept ?? { classId: randomUUID() };
  if (!kept) await folder.write(IDENTITY_FILE, renderJson(identity));
  return identity.classId;
}

/** Writes the page of a student's files, unless it is there. Undefined where the folder has none of theirs. */
async function publishWork(
  folder: ClassFolder,
  { id, name }: Student,
  reviewer: Reviewer,
  given: readonly string[],
  language: Language,
): Promise<readonly Evidence[] | undefined> {
  const [home, handedIn] = [join(id, REVIEW_FOLDER), await handedInOf(folder, id)];
  const about = { student: name || id, checks: folder.roster.checks ?? [], language };
  const digest = createHash('sha256')
    .update(JSON.stringify([REVIEW_FORMAT, handedIn?.digest, about, given]))
    .digest('hex');
  const kept = await readJson(join(folder.path, home, EVIDENCE_FILE), KEPT);
  if (kept?.digest === digest && existsSync(join(folder.path, home, WORK_PAGE))) return kept.evidence;
  await rm(join(folder.path, home), { recursive: true, force: true });
  if (!handedIn) return undefined;
  const { names, leftOut } = handedIn;
  const files = await handedIn.read();
  const { evidence, written } = await reviewer.review({
    ...about,
    names,
    leftOut,
    files,
    given: givenAmong(files, given),
  });
  for (const [file, content] of written) await folder.write(join(home, file), Buffer.from(content));
  await folder.write(join(home, EVIDENCE_FILE), renderJson({ digest, evidence }));
  return evidence;
}

/** The teacher's pages for marking by hand. `file` is the marks file, which must be written first. */
export async function publishMarking(
  folder: ClassFolder,
  { title, studentGrades }: ClassReport,
  file: string,
  given: readonly string[],
  language: Language,
): Promise<void> {
  const { sheet, meanings, rowOf } = await marksSheetOf(file, folder.roster, language);
  const reviewer = new Reviewer();
  const students: MarkedStudent[] = [];
  try {
    for (const grade of studentGrades) {
      const evidence = await publishWork(folder, grade.student, reviewer, given, language);
      students.push({ grade, evidence, row: rowOf.get(grade.student.id) ?? 0 });
    }
  } finally {
    await reviewer.close();
  }
  const [{ parts }, classId] = [folder.roster, await classIdOf(folder)];
  const marking = {
    title,
    folder: folder.path,
    file,
    parts,
    students,
    sheet: { ...sheet, classId },
    meanings,
  };
  await folder.write(CLASS_FILES.marking, renderMarkingPage(marking, language));
}
