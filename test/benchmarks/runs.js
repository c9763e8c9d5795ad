// Times whole runs of `conformance` against those of a release, on the kinds of server that students write.
// Usage: npm run bench -- runs [--release FOLDER] [NAME...].
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { failedClauses } from '../support/judge.js';
import { withServerApart } from '../support/server-apart.js';
import { peakMegabytes } from './memory.js';
import { CHECKOUT, releaseAndNames } from './release.js';

const FIRST_PORT = 21_000;
/** The release's runs are nearly all waiting. Ours run one at a time, afterwards. */
const RELEASE_RUNS_AT_ONCE = 8;

/** What the slow server takes over each answer. */
const SLOW_MS = 30;

const SERVERS = {
  nagle: 'nagle',
  slow: 'slow',
  'slow, a fault in the login': 'slow+login.password/ignores-case',
  'slow, a fault in a game': 'slow+solo.score/100-for-9',
  silent:
    'windows+command.unknown/silence+login.password/silent-on-wrong+solo.no-game/silent+group.turn/silent+group.wait/silent',
  crashing: 'nagle+server.survives/missing-argument+server.survives/drop-at-table',
  'many faults':
    'nagle+reply.prefix/error-colon+register.duplicate/overwrites+solo.stats/reset-on-login+solo.solve-case/exact+group.vowel-cost/free-on-miss+group.solve-wrong/not-zeroed+group.leave/not-told+capacity.ceiling/none+message.overflow/tail-run',
};

function time(bench, { id, how }, port) {
  if (how === 'address') return withServerApart(id, (address) => timeRun(bench, [address]));
  const command = `"${process.execPath}" "${join(CHECKOUT, 'test/servers/run.js')}" ${id} ${port}`;
  return timeRun(bench, how === 'launch' ? ['--launch', command] : []);
}

/** The most round trips of the cases that came one after another. Discovery and the looks at the server are not in a record. */
function longestChain({ cases }) {
  const trips = cases.flatMap(({ transcript }) => {
    const sentAt = new Map();
    return transcript.flatMap(({ at, client, direction }) => {
      const from = direction === 'received' ? sentAt.get(client) : undefined;
      sentAt.set(client, direction === 'sent' ? at : undefined);
      return from !== undefined && at - from >= SLOW_MS - 1 ? { from, to: at } : [];
    });
  });
  let [count, end] = [0, 0];
  for (const { from, to } of trips.sort((one, other) => one.to - other.to))
    if (from >= end) [count, end] = [count + 1, to];
  return count;
}

async function timeRun(bench, subject) {
  const main = join(bench, 'dist/cli/main.js');
  const start = performance.now();
  const child = spawn(process.execPath, [main, 'conformance', ...subject, '--json', '-'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const megabytes = peakMegabytes(child);
  const record = JSON.parse(await text(child.stdout));
  const seconds = (performance.now() - start) / 1000;

  return {
    seconds,
    megabytes: await megabytes,
    chain: longestChain(record),
    failed: failedClauses(record).filter((id) => id !== 'connection.port'),
  };
}

const { release, names } = releaseAndNames();
const rows = [
  ...Object.entries(SERVERS).flatMap(([name, id]) => ['address', 'launch'].map((how) => ({ name, id, how }))),
  { name: 'reference', how: 'built in' },
].filter(({ name }) => names.length === 0 || names.includes(name));

const waiting = rows.filter(({ id }) => id);
const before = await pLimit(RELEASE_RUNS_AT_ONCE).map(waiting, (row, at) =>
  time(release, row, FIRST_PORT + at),
);
const ratios = [];
for (const [at, row] of rows.entries()) {
  const old = before[at] ?? (await time(release, row));
  const now = await time(CHECKOUT, row, FIRST_PORT + at);
  const ratio = old.seconds / now.seconds;
  if (row.id) ratios.push(ratio);
  const only = (one, other) =>
    one.failed.filter((clause) => !other.failed.includes(clause)).join(' ') || 'none';
  console.log(
    `${row.name}, ${row.how}: ${old.seconds.toFixed(1)} s, now ${now.seconds.toFixed(1)} s, ${ratio.toFixed(1)} times faster. ` +
      `Memory: ${old.megabytes.toFixed()} MB, now ${now.megabytes.toFixed()}. ` +
      `Failed only before: ${only(old, now)}; only now: ${only(now, old)}.`,
  );
  if (row.id?.startsWith('slow'))
    console.log(
      `  Longest chain: ${now.chain} round trips, or ${((now.chain * SLOW_MS) / 1000).toFixed(1)} s.`,
    );
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`Geometric mean, without the reference server: ${mean.toFixed(1)}`);
