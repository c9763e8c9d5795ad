// The time and memory that `conformance` takes on each test server, one at a time. It exits with 1 past a limit.
// Usage: node test/tools/prove-limits.js [hostile] [unusual] [SERVER_ID...]
import { HOSTILE } from '../servers/hostile.js';
import { UNUSUAL } from '../servers/unusual.js';
import { run } from '../support/cli.js';
import { withServerApart } from '../support/server-apart.js';

const MOST_SECONDS = { hostile: 120, unusual: 45 };
const MOST_MEGABYTES = 300;
const TELL_PEAK = `process.on('exit', () => console.error('peak kB', process.resourceUsage().maxRSS))`;
const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(TELL_PEAK)}`;

const chosen = process.argv.slice(2);
const servers = Object.entries({ hostile: HOSTILE, unusual: UNUSUAL })
  .flatMap(([kind, ofKind]) => ofKind.map(({ id }) => ({ kind, id })))
  .filter(({ kind, id }) => chosen.length === 0 || chosen.includes(kind) || chosen.includes(id));
if (!chosen.every((name) => servers.some(({ kind, id }) => name === kind || name === id))) {
  console.error('Usage: node test/tools/prove-limits.js [hostile] [unusual] [SERVER_ID...]');
  process.exit(2);
}

for (const { kind, id } of servers) {
  await withServerApart(id, async (address) => {
    const start = performance.now();
    const { stderr } = await run(['conformance', address], { NODE_OPTIONS });
    const seconds = (performance.now() - start) / 1000;
    const megabytes = Math.max(...stderr.match(/(?<=^peak kB )\d+$/gm).map(Number)) / 1024;
    const holds = seconds <= MOST_SECONDS[kind] && (kind !== 'hostile' || megabytes < MOST_MEGABYTES);
    console.log(`${holds ? 'ok' : 'not ok'} ${id}: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`);
    if (!holds) process.exitCode = 1;
  });
}
