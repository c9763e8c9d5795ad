// Times the marking pages of a class, each student with about 50 kB of code, a README and a PDF, and then a rerun.
// Usage: node test/benchmarks/marking.js [STUDENTS]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { keepHandedIn } from '#conformance/class/results/handed-in';
import { publish } from '#conformance/class/results/publish';
import { publishMarking } from '#conformance/class/review/publish-marking';
import { HAND_CHECKS } from '#conformance/games/ruleta/hand-checks';
import { storedChecks } from '#reports/marking/checks';
import { ENDINGS, invented } from '../submissions/invented.js';
import { classIn, ROSTER } from '../support/sample-class.js';
import { pdfOf, TIDY_WORK } from '../support/sample-work.js';

const [STUDENTS, FILES, FUNCTIONS] = [Number(process.argv[2] ?? 30), 5, 20];
const scratch = mkdtempSync(join(tmpdir(), 'marking-'));
process.once('exit', () => rmSync(scratch, { recursive: true }));

const students = Array.from({ length: STUDENTS }, (_, at) => ({
  ...ROSTER.students[0],
  id: `s${at}`,
  name: `s${at}`,
  participant: `${at}`,
}));
const folder = await classIn(scratch, {
  only: students,
  roster: { ...ROSTER, students, checks: storedChecks(HAND_CHECKS) },
});
const { report } = await publish(folder, {}, 'en');
for (const [student, { id }] of students.entries()) {
  const ending = ENDINGS[student % ENDINGS.length];
  const file = (_, at) => [`parte${at}.${ending}`, invented(student * FILES + at, FUNCTIONS, ending)];
  const work = [
    ...Array.from({ length: FILES }, file),
    ...Object.entries(TIDY_WORK),
    ['memoria.pdf', pdfOf(Array(30).fill('java Servidor'))],
  ];
  await keepHandedIn(folder, id, [], new Map(work.map(([path, content]) => [path, Buffer.from(content)])));
}

for (const name of ['first', 'rerun']) {
  const [start, used] = [performance.now(), process.cpuUsage()];
  await publishMarking(folder, report, join(scratch, 'marks.csv'), 'en');
  const { user, system } = process.cpuUsage(used);
  console.log(
    `${name}: ${((performance.now() - start) / 1000).toFixed(1)} s, ${((user + system) / 1e6).toFixed(1)} s of processor`,
  );
}
console.log(`marking.html: ${Math.round(statSync(join(scratch, 'marking.html')).size / 1000)} kB`);
