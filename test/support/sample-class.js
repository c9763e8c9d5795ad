// A class with results of every kind, for which no server is judged.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ClassFolder } from '#conformance/class/results/class-folder';
import { gradeOf } from '#conformance/engine/scoring';
import { defineText, say } from '#text/messages';
import { sampleCase, sampleRecord } from '../reports/sample-record.js';

export const HOSTILE = '=1+1,@x <script>\x1b[2J';
const title = defineText('test.title', { en: 'do it', es: 'hacerlo' });
const part = (id, outOf, byHand) => ({ id, title: { en: id, es: `${id} ñ` }, outOf, byHand });
export const PARTS = [part('solo', 60, false), part('group', 20, false), part('quality', 20, true)];

export function judged(solo, group, provisional = false) {
  const criteria = PARTS.slice(0, 2).map(({ id, outOf }) => ({ id, title, weight: outOf }));
  const clauses = criteria.map(({ id }) => ({
    id: `${id}.a`,
    criterion: id,
    title,
    weight: 1,
    applies: true,
  }));
  const cases = [sampleCase('solo.a/x', solo), sampleCase('group.a/x', group)];
  const graded = { criteria, clauses, cases };
  const record = { ...sampleRecord(), ...graded, grade: gradeOf({ ...graded, provisional }) };
  return { outcome: { status: 'graded', reason: null, notes: [], steps: [] }, record };
}

const failedBuild = { kind: 'build', folder: HOSTILE, command: HOSTILE, failure: title, output: HOSTILE };
const CLASS = {
  'Ana Gil': judged('pass', 'fail'),
  Íñigo: judged('fail', 'fail'),
  Eva: judged('pass', 'inconclusive'),
  Luis: judged('pass', 'fail', true),
  [HOSTILE]: { outcome: { status: 'did-not-build', reason: title, notes: [], steps: [failedBuild] } },
};
export const students = Object.keys(CLASS).map((name, at) => ({
  id: `s${at}`,
  name,
  participant: `${at}`,
  feedbackPrefix: null,
}));
export const ROSTER = { format: 1, title: HOSTILE, settings: 'a', maxUnjudged: 8, parts: PARTS, students };

export async function classIn(path, { only = students, roster = ROSTER } = {}) {
  const folder = await ClassFolder.create(path, roster);
  for (const { id, name } of only) await folder.save(id, 'same', CLASS[name] ?? judged('pass', 'pass'));
  return folder;
}

export const read = (folder, name) => readFileSync(join(folder.path, name), 'utf8');
export const totals = ({ report }) =>
  Object.fromEntries(
    report.studentGrades.map(({ student, total }) => [student.id, total.key ? say(total, 'en') : total]),
  );
