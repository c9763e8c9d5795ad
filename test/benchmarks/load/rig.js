import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const CONNECTIONS = 50;
const SLICE_MS = 250;
/** By then the compiler has done its work, however busy the machine. */
const WARM_UP_MOVES = 60_000;

const EXEC_ARGV = [...process.execArgv, '--expose-gc', '--import', import.meta.resolve('./usage-probe.js')];

/** The `serve` command itself, with its accounts in SQLite and under Argon2. */
async function forkServe(folder, ceiling) {
  await writeFile(join(folder, 'policy.yaml'), `format: 1\nfigures:\n  ceiling: ${ceiling}\n`);
  const child = fork(
    new URL(import.meta.resolve('#cli/main')),
    ['serve', '--port', '0', '--policy', 'policy.yaml'],
    {
      execArgv: EXEC_ARGV,
      cwd: folder,
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    },
  );
  const [announcement] = await once(child.stdout, 'data');
  return { child, port: Number(/127\.0\.0\.1:(\d+)/.exec(announcement)[1]) };
}

async function forkInMemory(setup) {
  const child = fork(new URL('./server-process.js', import.meta.url), [JSON.stringify(setup)], {
    execArgv: EXEC_ARGV,
  });
  return { child, ...(await once(child, 'message'))[0] };
}

export async function startServer({ saved, ceiling = CONNECTIONS, ...options } = {}) {
  const folder = saved ? await mkdtemp(join(tmpdir(), 'ruleta-bench-')) : undefined;
  const { child, port } = await (saved ? forkServe(folder, ceiling) : forkInMemory({ ...options, ceiling }));
  return {
    port,
    pid: child.pid,
    async usage({ collect = false } = {}) {
      child.send({ collect });
      return (await once(child, 'message'))[0];
    },
    async stop() {
      child.disconnect();
      await once(child, 'exit');
      if (folder) await rm(folder, { recursive: true });
    },
  };
}

function ownCpuUs() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

async function slice({ server, client }) {
  const clientCpuUs = client.cpuUs ?? ownCpuUs;
  const before = { server: await server.usage(), clientUs: clientCpuUs(), at: performance.now() };
  const moves = await client.play(SLICE_MS);
  const [seconds, clientUs] = [(performance.now() - before.at) / 1000, clientCpuUs() - before.clientUs];
  const serverUs = (await server.usage()).cpuUs - before.server.cpuUs;
  return { moves, seconds, serverUs, clientUs };
}

export function median(values) {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];
}

/**
 * Plays each side in turn, in short slices, so that whatever else the machine does falls on all alike.
 * A side is `{ server, client }`. Prints each one's totals, and returns its slices.
 */
export async function alternate(sides, slices) {
  const entries = Object.entries(sides);
  const results = Object.fromEntries(entries.map(([name]) => [name, []]));
  for (const [, side] of entries)
    for (let moves = 0; moves < WARM_UP_MOVES; ) moves += (await slice(side)).moves;
  for (let round = 0; round < slices; round++) {
    for (const [name, side] of round % 2 ? entries : entries.toReversed()) {
      results[name].push(await slice(side));
    }
  }
  const rowOf = (all) => ({
    'moves/s': Math.round(total(all, 'moves') / total(all, 'seconds')),
    'server CPU, µs a move': Number(perMove(all, 'serverUs').toFixed(2)),
    'client CPU, µs a move': Number(perMove(all, 'clientUs').toFixed(2)),
  });
  console.table(Object.fromEntries(Object.entries(results).map(([name, all]) => [name, rowOf(all)])));
  return results;
}

const total = (slices, key) => slices.reduce((sum, each) => sum + each[key], 0);

export const perMove = (slices, key) => total(slices, key) / total(slices, 'moves');

/** The median over pairs of neighbouring slices. */
export function rateRatio(slices, baseline) {
  const rate = ({ moves, seconds }) => moves / seconds;
  return median(slices.map((each, at) => rate(each) / rate(baseline[at])));
}

export function note(what, value) {
  console.log(`       ${what}: ${value.toFixed(2)}`);
}

export function target(
  what,
  value,
  { atLeast = Number.NEGATIVE_INFINITY, atMost = Number.POSITIVE_INFINITY },
) {
  const met = value >= atLeast && value <= atMost;
  const bound = Number.isFinite(atLeast) ? `at least ${atLeast}` : `at most ${atMost}`;
  console.log(`${met ? 'met   ' : 'MISSED'} ${what}: ${value.toFixed(2)} (target: ${bound})`);
  if (!met) process.exitCode = 1;
}

export async function stopAll(sides) {
  for (const { client } of Object.values(sides)) await client.stop();
  for (const server of new Set(Object.values(sides).map((side) => side.server))) await server.stop();
}
