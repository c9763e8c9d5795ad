// A class folder with its students' files and records, for which no server is judged.
import { ClassFolder } from '#conformance/class/results/class-folder';
import { keepHandedIn } from '#conformance/class/results/handed-in';
import { judged, ROSTER } from './sample-class.js';

export function filesOf(files) {
  return new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
}

/** Each student is `{ files, record }`, and may lack either. */
export async function comparedClass(path, byName) {
  const students = Object.keys(byName).map((name, at) => ({
    id: name.replace(/\W/g, '_'),
    name,
    participant: `${at}`,
    feedbackPrefix: null,
  }));
  const folder = await ClassFolder.create(path, { ...ROSTER, students });
  for (const { id, name } of students) {
    const { files, record } = byName[name];
    if (record) await folder.save(id, 'same', { ...judged('pass', 'pass'), record });
    if (files) await keepHandedIn(folder, id, [], filesOf(files));
  }
  return folder;
}
