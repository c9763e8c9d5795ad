// Judges every Pong test host, and writes the tables of docs/pong/judging.md. It exits with 1 if any is misjudged.
import { readFileSync, writeFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { CASES } from '#conformance/games/pong/catalogue';
import { FAULTS, UNUSUAL } from '../servers/pong/variants.js';
import { withVerdict } from '../support/judge.js';
import { prove } from '../support/pong-proof.js';
import { docPath, table } from './generated-docs.js';
import { clauseTable, withTable } from './pong-tables.js';

const RUNS_AT_ONCE = 25;
/** The first only warns, and the second is judged only where the bench launches the host. */
const NEVER_FAILED_HERE = ['guest.lost/heartbeats-stop', 'connection.port/listens'];

const seed = Number(process.argv[2] ?? 1);
const results = await pLimit(RUNS_AT_ONCE).map([...UNUSUAL, ...FAULTS], (variant) =>
  prove(variant, { seed }),
);
const failedBy = ({ findings }) => withVerdict(findings, 'fail').map(({ id }) => id);
const gradeOf = ({ findings: { grade } }) =>
  grade.unjudged > 0
    ? `${grade.points} to ${Number((grade.points + grade.unjudged).toFixed(2))}`
    : grade.points;

const faults = results
  .filter(({ clause }) => clause)
  .map((result) => [
    `\`${result.id}\``,
    result.description,
    result.holds ? 'yes' : '**no**',
    result.others.map((clause) => `\`${clause}\``).join(', '),
    gradeOf(result),
  ]);
const unusual = results
  .filter(({ clause }) => !clause)
  .map((result) => [`\`${result.id}\``, result.description, gradeOf(result)]);
const path = docPath('pong/judging.md');
const tables = {
  clauses: clauseTable(),
  faults: table(['Fault', 'What the host does', 'Fails its clause', 'Also fails', 'Grade'], faults),
  unusual: table(['Host', 'What it does', 'Grade'], unusual),
};
writeFileSync(
  path,
  Object.entries(tables).reduce((page, entry) => withTable(page, ...entry), readFileSync(path, 'utf8')),
);

const misjudged = results.filter(({ holds }) => !holds);
for (const { id, verdicts } of misjudged) console.log([`Misjudged: ${id}`, ...verdicts].join('\n  '));
const proved = new Set([...results.flatMap(failedBy), ...NEVER_FAILED_HERE]);
const unproved = CASES.filter(({ id }) => !proved.has(id));
for (const { id } of unproved) console.log(`No fault failed ${id}`);
console.log(`${results.length - misjudged.length} of ${results.length} hosts were judged rightly.`);
process.exitCode = misjudged.length + unproved.length > 0 ? 1 : 0;
