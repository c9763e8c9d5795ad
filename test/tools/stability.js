// Repeats the run while every core is kept busy, and counts the verdicts that differ from the first run's.
// Usage: npm run stability -- [RUNS] [SERVER...], where a server is "reference" or an id from test/servers.
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { startThrowawayServer } from '#reference-server/ruleta/server';
import { FAULTS } from '../servers/faults.js';
import { UNUSUAL } from '../servers/unusual.js';
import { judge } from '../support/judge.js';

const RUNS_AT_ONCE = 5;
const [runs = '50', ...chosen] = process.argv.slice(2);
const servers = [
  // Each run gets other phrases, so a verdict that depends on luck shows too.
  { id: 'reference', start: () => startThrowawayServer({ figures: STATEMENT_FIGURES }) },
  ...UNUSUAL,
  ...FAULTS,
].filter(({ id }) => (chosen.length > 0 ? chosen : ['reference']).includes(id));
if (!(Number(runs) >= 2) || servers.length < chosen.length) {
  console.error('Usage: npm run stability -- [RUNS] [SERVER...]');
  process.exit(2);
}

const hogs = Array.from({ length: availableParallelism() }, () => new Worker('for (;;);', { eval: true }));
for (const server of servers) {
  const verdicts = await pLimit(RUNS_AT_ONCE).map(Array.from({ length: Number(runs) }), async () => {
    const { cases } = await judge(server);
    return new Map(cases.map(({ id, verdict }) => [id, verdict]));
  });
  const [first, ...rest] = verdicts;
  const changes = rest.flatMap((run) =>
    [...first]
      .filter(([id, verdict]) => run.get(id) !== verdict)
      .map(([id, verdict]) => `${id}: ${verdict}, then ${run.get(id)}`),
  );
  console.log(
    `${server.id}: ${runs} runs of ${first.size} cases beside ${hogs.length} busy threads, ${changes.length} verdicts changed`,
  );
  for (const change of changes) console.log(`  ${change}`);
  if (changes.length > 0) process.exitCode = 1;
}
await Promise.all(hogs.map((hog) => hog.terminate()));
