// Times the similarity of a class of 300, each with about 50 kB of code and a whole run record, and then a rerun.
// Usage: npm run bench -- similarity
import { execFileSync } from 'node:child_process';
import { linkSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { publishSimilarity } from '#conformance/class/similarity/publish';
import { disguised } from '../submissions/disguises.js';
import { ENDINGS, invented } from '../submissions/invented.js';
import { comparedClass } from '../support/compared-class.js';
import { judged } from '../support/sample-class.js';
import { CHECKOUT } from './release.js';

const [STUDENTS, COPIES, FILES, FUNCTIONS] = [300, 50, 5, 20];
const TARGETS = { first: 60, rerun: 2 };

const scratch = mkdtempSync(join(tmpdir(), 'similarity-'));
process.once('exit', () => rmSync(scratch, { recursive: true }));
const run = join(scratch, 'run.json');
execFileSync(process.execPath, [join(CHECKOUT, 'dist/cli/main.js'), 'conformance', '--json', run]);

function workOf(student) {
  const ending = ENDINGS[student % ENDINGS.length];
  const file = (_, at) => [`parte${at}.${ending}`, invented(student * FILES + at, FUNCTIONS, ending)];
  return Object.fromEntries(Array.from({ length: FILES }, file));
}

const { record } = judged('pass', 'pass');
const students = Array.from({ length: STUDENTS }, (_, at) => [
  `s${at}`,
  { record, files: at < COPIES ? disguised(workOf(at + COPIES)) : workOf(at) },
]);
const folder = await comparedClass(join(scratch, 'grades'), Object.fromEntries(students));
for (const [id] of students) {
  rmSync(join(folder.path, id, 'run.json'));
  linkSync(run, join(folder.path, id, 'run.json'));
}

for (const [name, target] of Object.entries(TARGETS)) {
  const [start, used] = [performance.now(), process.cpuUsage()];
  await publishSimilarity(folder, {}, 'en');
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(used);
  console.log(
    `${name}: ${seconds.toFixed(1)} s (target ${target}), ${((user + system) / 1e6).toFixed(1)} s of processor`,
  );
  if (seconds > target) process.exitCode = 1;
}

const rows = readFileSync(join(folder.path, 'similarity.csv'), 'utf8').trim().split('\r\n').slice(1);
const copies = rows
  .slice(0, COPIES)
  .filter((row) => row.startsWith(`s${parseInt(row.slice(1), 10)},s${parseInt(row.slice(1), 10) + COPIES},`));
const sizes = readdirSync(join(folder.path, 'similarity')).map(
  (page) => statSync(join(folder.path, 'similarity', page)).size,
);
console.log(
  `${copies.length} of ${COPIES} copies lead ${rows.length} pairs; the last and the next: ${rows.slice(COPIES - 1, COPIES + 1).join(' and ')}`,
);
console.log(
  `Memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB. Largest page: ${Math.round(Math.max(...sizes) / 1024)} kB.`,
);
if (copies.length < COPIES) process.exitCode = 1;
