import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { watched } from '#conformance/launch/idle';
import { python } from '../../submissions/samples.js';
import { conformance } from '../../support/cli.js';
import { failedClauses } from '../../support/judge.js';

const SERVER = fileURLToPath(new URL('waiting-server.py', import.meta.url));
const QUESTION = { forMs: 25_000, connections: 1 };
const LOOKS = 15;
const JAVA = `class Server { public static void main(String[] a) throws Exception {
  var pool = java.util.concurrent.Executors.newCachedThreadPool();
  pool.submit(() -> {}).get();
  var listener = new java.net.ServerSocket(0, 1, java.net.InetAddress.getByName("127.0.0.1"));
  System.out.println(listener.getLocalPort());
  var client = listener.accept();
  client.getInputStream().read();
  client.getOutputStream().write('!');
  Thread.sleep(20000);
} }`;

function canLook() {
  try {
    return readFileSync('/proc/self/syscall').length > 0;
  } catch {
    return false;
  }
}
const needs = (program) => ({
  skip:
    (!canLook() && 'this system shows no system calls') ||
    (!!spawnSync(program, ['--version']).error && `no ${program}`),
});

async function isIdleWithin(most, target) {
  for (let looks = 0; looks < most; looks++, await sleep(10)) if (await target.isIdle(QUESTION)) return true;
  return false;
}

const becomesIdle = (target) => isIdleWithin(1000, target);
const isEverIdle = (target) => isIdleWithin(LOOKS, target);

/** Gives the server's target once it has taken the line. It was idle before. */
async function told(t, [program, ...args], line) {
  const server = spawn(program, args, { detached: true, stdio: ['pipe', 'pipe', 'inherit'] });
  t.teardown(() => process.kill(-server.pid, 'SIGKILL'));
  const target = watched({ host: '127.0.0.1', port: Number(await once(server.stdout, 'data')) });
  const client = connect(target).on('error', () => {});
  t.teardown(() => client.destroy());
  await once(client, 'connect');
  t.ok(await becomesIdle(target), 'idle while it waits for the line');
  client.write(`${line}\n`);
  await once(client, 'data');
  return target;
}

t.test('a server is idle only while it waits for its clients alone', needs('python3'), async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'idle-'));
  const databases = [{ host: '127.0.0.1', port: 0 }, { path: join(folder, 'db') }].map((at) =>
    createServer((socket) => socket.on('error', () => {})).listen(at),
  );
  await Promise.all(databases.map((each) => once(each, 'listening')));
  t.teardown(() => {
    for (const each of databases) each.close();
    rmSync(folder, { recursive: true });
  });
  const command = ['python3', SERVER, `${databases[0].address().port}`, databases[1].address()];

  for (const way of [
    'read',
    'lock',
    'select',
    'long select',
    'long lock',
    'poll',
    'event loop',
    'child that reads',
    'long socket time-out',
  ])
    await t.test(way, async (t) => t.ok(await becomesIdle(await told(t, command, way))));
  for (const way of [
    'socket time-out',
    'alarm',
    'sleep',
    'spin',
    'timed lock',
    'timed select',
    'timed poll',
    'timer thread',
    "event loop's timer",
    'child that sleeps',
    'orphan',
    'database by TCP',
    'database by file',
  ])
    await t.test(way, async (t) => t.notOk(await isEverIdle(await told(t, command, way))));
});

t.test('Java’s own threads and a spare pool are idle, and a sleep is not', needs('javac'), async (t) => {
  const file = join(t.testdir({ 'Server.java': JAVA }), 'Server.java');
  t.notOk(await isEverIdle(await told(t, ['java', '-XX:TieredStopAtLevel=1', file], 'x')));
});

t.test('a server on another machine is never looked for on this one', async (t) => {
  t.equal(watched({ host: '192.0.2.7', port: 2050 }).isIdle, undefined);
});

t.test('a silence is judged without being waited out', needs('python3'), async (t) => {
  const folder = t.testdir(
    python(
      ['return "-Err. Mensaje no válido"', 'return ""'],
      ['+ "\\n").encode()', '+ "\\n").lstrip().encode()'],
      ['2050', '0'],
    ),
  );
  const launch = `cd "${folder}" && python3 servidor.py`;
  const { record } = await conformance(
    '--launch',
    launch,
    '--only',
    'command.unknown/*',
    '--timeout',
    `${QUESTION.forMs}`,
  );
  t.same(failedClauses(record), ['command.unknown']);
  const { transcript } = record.cases.find(({ verdict }) => verdict === 'fail');
  const silence = transcript.findIndex(({ direction }) => direction === 'silence');
  t.ok(transcript[silence].at - transcript[silence - 1].at < QUESTION.forMs, 'the time-out did not run out');
});
