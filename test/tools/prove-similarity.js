// The gap between unrelated solutions and disguised copies of them.
// Usage: node test/tools/prove-similarity.js FOLDER [STARTER], where FOLDER has a folder for each unrelated solution.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareWorks } from '#conformance/class/similarity/pairs';
import { starterIn } from '#conformance/class/similarity/works';
import { languageOf, textOf } from '#conformance/class/source-code';
import { broken, disguised, edited, halved, interleaved, split } from '../submissions/disguises.js';
import { invented } from '../submissions/invented.js';
import { filesOf } from '../support/compared-class.js';

const [folder, starterPath] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node test/tools/prove-similarity.js FOLDER [STARTER]');
const starter = starterPath ? await starterIn(starterPath) : [];

const JUNK = { 'Relleno.java': invented(1, 150) };
const COPIES = {
  disguised,
  'split into files': (files) => disguised(split(files)),
  padded: (files) => ({ ...disguised(files), ...JUNK }),
  'does not parse': (files) => disguised(broken(files)),
  'small rewrites': (files) => disguised(edited(files)),
  'a new statement after every fifth': (files) => disguised(interleaved(files, 5)),
  'a new statement after every second': (files) => disguised(interleaved(files, 2)),
  'half, padded': (files) => ({ ...disguised(halved(files)), ...JUNK }),
};

const solutions = readdirSync(folder).map((name) => {
  const paths = readdirSync(join(folder, name), { recursive: true }).filter(languageOf);
  return Object.fromEntries(paths.map((path) => [path, textOf(readFileSync(join(folder, name, path)))]));
});

async function highest(all) {
  const works = all.map((files, at) => ({
    id: `${at}`,
    isEarlier: false,
    files: async () => filesOf(files),
  }));
  return (await compareWorks(works, starter, new Map())).pairs[0].similarity;
}

async function tell(name, classes) {
  const values = [];
  for (const each of classes) values.push(await highest(each));
  values.sort((a, b) => a - b);
  console.log(`${name}: ${values[0].toFixed(2)} to ${values.at(-1).toFixed(2)}`);
}

await tell(`${solutions.length} unrelated, the highest pair of one class`, [solutions]);
await tell(
  'unrelated, two at a time',
  solutions.flatMap((one, at) => solutions.slice(at + 1).map((other) => [one, other])),
);
for (const [name, copy] of Object.entries(COPIES))
  await tell(
    name,
    solutions.map((files) => [files, copy(files)]),
  );
