import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { parseLsof, parsePs } from '#conformance/launch/macos';
import { targetsOf } from '#conformance/launch/open-ports';
import { system } from '#conformance/launch/process-tree';
import { parseNetstat, parseProcesses } from '#conformance/launch/windows';
import { beside, isAlive, launch, sample, unusedPort, visit } from './samples.js';

t.jobs = 4;

const UNIX_ONLY = { skip: process.platform === 'win32' };
const LINUX_ONLY = { skip: process.platform !== 'linux' };
const HAS_IPV6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === '::1');

async function holdPort() {
  const holder = createServer().listen(unusedPort(), '127.0.0.1');
  await once(holder, 'listening');
  return holder;
}

t.test('a server is found untouched, and restarted after a death with its last words kept', async (t) => {
  const server = await launch(t, sample('plain'));
  const first = await visit(server.target);
  t.same([server.target.host, first.clients, server.starts, server.exit()], ['127.0.0.1', 1, 1, null]);

  first.socket.write('die');
  while (!server.exit()) await sleep(10);
  t.same(server.exit(), { code: 7, signal: null });

  await server.restart();
  const second = await visit(server.target);
  t.same([second.clients, server.starts, server.exit()], [1, 2, null]);
  t.match(server.output(), /last words\n\n--- restart ---\n$/);
  t.ok(server.output().length < 5000);

  await server.stop();
  t.notOk(isAlive(second.pid));
  await t.rejects(server.restart(), /Stopped/);
});

t.test('IPv6', { skip: !HAS_IPV6 }, async (t) => {
  const server = await launch(t, sample('plain', '::1'));
  t.equal(server.target.host, '::1');
  t.equal((await visit(server.target)).clients, 1);
});

t.test('the preferred port wins among several, and is named when another process holds it', async (t) => {
  const holder = await holdPort();
  const preferredPort = holder.address().port;
  const held = new RegExp(`exit code 1 .*\nAnother process is listening on port ${preferredPort}`);
  await t.rejects(launch(t, sample('onPort', preferredPort), { preferredPort }), held);
  await once(holder.close(), 'close');
  t.equal((await launch(t, sample('twoPorts', preferredPort), { preferredPort })).target.port, preferredPort);
});

t.test('a command that does not serve', async (t) => {
  await t.rejects(launch(t, 'echo no luck&& exit 3'), /exit code 3 .*\| no luck$/s);
  await t.rejects(launch(t, sample('idle'), { startTimeoutMs: 200 }), /no TCP port in 0.2 s/);
  await t.rejects(launch(t, ' '), /needs a command/);
});

t.test(
  'a start that waits for the keyboard is given up, and one that only sleeps is not',
  LINUX_ONLY,
  async (t) => {
    await t.rejects(launch(t, `echo Puerto?; read port; ${sample('onPort', 0)}`), /keyboard.*\| Puerto\?$/s);
    await t.resolves(launch(t, `sleep 1.5; ${sample('onPort', 0)}`));
  },
);

t.test('a restart is tried again while old connections hold the port', UNIX_ONLY, async (t) => {
  const flag = join(t.testdir(), 'fail-once');
  const waits = [];
  const preferredPort = unusedPort();
  const server = await launch(t, sample('unlessFile', preferredPort, flag), {
    preferredPort,
    onWait: ({ key }) => waits.push(key),
  });
  await visit(server.target);
  writeFileSync(flag, '');
  await server.restart();
  t.same([server.starts, waits], [2, ['launch.lingering']]);
});

for (const [how, commandFor] of [
  ['is left in the background', (port) => `${sample('stubborn', port)} &`],
  ['forks into a session of its own', (port) => sample('daemon', port)],
])
  t.test(`a server that ${how} is found and stopped`, UNIX_ONLY, async (t) => {
    const preferredPort = unusedPort();
    const server = await launch(t, commandFor(preferredPort), { preferredPort });
    const { pid } = await visit(server.target);
    t.equal(server.exit(), null);
    await server.stop();
    t.notOk(isAlive(pid));
  });

t.test(
  'a restart lets a server finish saving, and waits for none that only sleeps',
  { skip: process.platform !== 'linux' },
  async (t) => {
    const preferredPort = unusedPort();
    const server = await launch(t, sample('savesAndStays', preferredPort), { preferredPort });
    const { pid } = await visit(server.target);
    while (!system.areAsleep([pid])) await sleep(10);
    t.notOk(system.areAsleep([process.pid]));
    await server.restart();
    t.same([server.output(), isAlive(pid)], ['saved\n\n--- restart ---\n', false]);
  },
);

t.test('however the bench ends, a grandchild that ignores signals ends too', { jobs: 5 }, async (t) => {
  const endings = ['return', 'exception', 'SIGINT', 'SIGTERM', 'SIGKILL'].map((ending) => [ending, 'nested']);
  for (const [ending, behaviour] of [...endings, ['SIGKILL', 'daemon']]) {
    t.test(`${ending}, ${behaviour}`, async (t) => {
      const port = unusedPort();
      const server = sample(behaviour, port);
      const bench = fork(beside('sample-bench.js'), [server, port], { silent: true, execArgv: [] });
      const [target] = await once(bench, 'message');
      const { pid, closed } = await visit(target);
      if (ending.startsWith('SIG')) bench.kill(ending);
      else bench.send(ending);
      await closed;
      while (isAlive(pid)) await sleep(10);
      t.notOk(system.listeners().some(({ port }) => port === target.port));
    });
  }
});

t.test('only loopback is judged', async (t) => {
  const chosen = (...addresses) => targetsOf(addresses.map((address) => ({ address, port: 7 })))[0]?.host;
  t.equal(chosen('::1', '0.0.0.0'), '127.0.0.1');
  t.equal(chosen('::ffff:127.0.1.1'), '127.0.1.1');
  t.equal(chosen('::'), HAS_IPV6 ? '::1' : '127.0.0.1');
  t.equal(chosen('192.0.2.7', '2001:db8::1'), undefined);
});

t.test("the other systems' tools", async (t) => {
  const everywhere = [
    { address: '0.0.0.0', port: 2050 },
    { address: '::', port: 2050 },
  ];
  t.same(parseLsof('p7\nf3\ntIPv4\nn*:2050\nf4\ntIPv6\nn*:2050\n'), everywhere);
  t.same(parsePs('  7  1  6 Ss  Mon Jan  5 10:00:00 2026\n  8  7  6 Z  Mon Jan  5 10:00:01 2026\n'), [
    { pid: 7, parent: 1, leader: 6, started: 'Mon Jan 5 10:00:00 2026' },
  ]);
  t.match(parsePs('9 1 9 Ss Mon Jan 5 10:00:00 2026 ./server A=1 MARK=x\n', 'MARK=x'), [
    { started: /2026$/, isMarked: true },
  ]);
  const netstat = [
    '  Proto  Dirección local   Dirección remota   Estado        PID',
    '  TCP    0.0.0.0:135       0.0.0.0:0          ESCUCHANDO    4',
    '  TCP    0.0.0.0:2050      0.0.0.0:0          ESCUCHANDO    7',
    '  TCP    127.0.0.1:2050    127.0.0.1:50000    ESTABLISHED   7',
    '  TCP    [::]:2050         [::]:0             LISTENING     7',
    '  UDP    0.0.0.0:2050      *:*                              7',
  ];
  t.same(parseNetstat(netstat.join('\r\n'), [7]), everywhere);
  t.same(parseProcesses('8 7 1000\r\n9 7 5000\r\n', 4000), [
    { pid: 9, parent: 7, leader: 7, started: '5000' },
  ]);
});
