import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import t from 'tap';
import { GamePort, PortSurvey } from '#conformance/launch/game-port';
import { debuggerPorts } from '#conformance/launch/open-ports';
import { beside, commandOf, launch, sample, unusedPort, visit } from './samples.js';

t.jobs = 8;

const NEEDS_PYTHON = { skip: process.platform === 'win32' || !!spawnSync('python3', ['-V']).error };
const inspected = (behaviour) =>
  commandOf(process.execPath, '--inspect=127.0.0.1:0', beside('sample-server.js'), behaviour);
const local = (port) => ({ host: '127.0.0.1', port });

async function isUntouchedAtEachStart(t, server) {
  t.same([(await visit(server.target)).clients, server.starts], [1, 1]);
  await server.restart();
  t.same([(await visit(server.target)).clients, server.starts], [1, 2]);
}

for (const [where, port, preferredPort] of [
  ['the statement’s port', ...Array(2).fill(unusedPort())],
  ['another port', unusedPort(), unusedPort()],
  ['any port', 0, unusedPort()],
])
  t.test(`the game opens ${where} long after its helpers have opened theirs`, async (t) => {
    const command = sample('afterHelpers', port, join(t.testdir(), 'ran'));
    await isUntouchedAtEachStart(t, await launch(t, command, { preferredPort }));
  });

t.test('a helper that dies of being asked is not asked again', async (t) => {
  const port = unusedPort();
  const server = await launch(t, sample('afterFragileHelper', port, join(t.testdir(), 'ran')));
  t.same([server.target.port, (await visit(server.target)).clients], [port, 1]);
});

t.test('a helper that closes on being asked does not take the game’s place', async (t) => {
  await isUntouchedAtEachStart(t, await launch(t, sample('afterOneOffHelper', 0, join(t.testdir(), 'ran'))));
});

t.test('a game that does not greet, and dies of being asked, is handed over alive', async (t) => {
  const server = await launch(t, sample('shy'));
  t.same([server.exit(), server.starts], [null, 1]);
});

t.test('a debugger beside the game', async (t) => {
  await isUntouchedAtEachStart(t, await launch(t, inspected('plain')));
});

t.test('a debugger is never judged, even alone', async (t) => {
  await t.rejects(launch(t, inspected('idle'), { startTimeoutMs: 3000 }), /opened no .*port/);
  const output = () =>
    'Listening for transport dt_socket at address: 5005\nDebugger listening on ws://127.0.0.1:9229/a\nListening on port 2000\n';
  t.same(debuggerPorts({ output }), [5005, 9229]);
});

t.test(
  'when the time runs out, a port that speaks beats a silent one, and a web server is never taken',
  async (t) => {
    const survey = new PortSurvey({ questions: [], matches: () => false }, () => {});
    t.teardown(() => survey.hangUp());
    const [web, silent, speaks] = await Promise.all(
      ['HTTP/1.1 400 Bad Request\r\n', '', 'what?\n'].map(async (words) => {
        const server = createServer((socket) => socket.on('error', () => {}).write(words));
        t.teardown(() => void server.close());
        await once(server.listen(0, '127.0.0.1'), 'listening');
        return local(server.address().port);
      }),
    );
    const open = [web, silent, speaks];
    const last = (...settled) => survey.choose({ all: open, settled, isLastLook: true });
    t.equal(survey.choose({ all: open, settled: open, isLastLook: false }), undefined);
    while (last(web) || last(silent, speaks) !== speaks) await new Promise(setImmediate);
    t.equal(
      survey.choose({ all: open, settled: open, isLastLook: false }),
      undefined,
      'the game may still open',
    );
    t.same([last(web, silent, speaks), last(web, silent), last(web)], [speaks, silent, undefined]);
  },
);

t.test('a port that moves is known by its place', async (t) => {
  const choice = (game, before, now, settled = now, earlier = []) => {
    const open = now.map(local);
    const ports = { all: open, settled: open.filter(({ port }) => settled.includes(port)) };
    return new GamePort(local(game), [earlier.map(local), before.map(local)]).choose(ports)?.port;
  };
  t.equal(choice(40_002, [5005, 40_001, 40_002], [50_002, 50_001], []), 50_001, 'with no wait');
  t.equal(choice(40_002, [40_001, 40_002], [50_002]), undefined, 'not before the helper’s is open too');
  t.equal(
    choice(40_002, [40_002], [50_001], [], [40_001]),
    undefined,
    'nor at once, where some port came and went',
  );
  t.equal(choice(3000, [3000], [3001]), 3001);
  t.equal(choice(3000, [3000], [3001], []), undefined, 'its own number may still open');
  t.equal(choice(3000, [3000, 40_001], [50_001]), undefined);
  t.equal(choice(3000, [3000, 5005], [5005, 5006]), undefined);
});

t.test('an old copy that shares the port is refused', NEEDS_PYTHON, async (t) => {
  const port = unusedPort();
  const command = commandOf('python3', beside('sample-server.py'), port, 'shared');
  const old = await launch(t, command, { preferredPort: port });
  const shared = new RegExp(`listening on port ${port} too`);
  await t.rejects(launch(t, command, { preferredPort: port }), shared);
  await t.rejects(launch(t, command), shared, 'also off the statement’s port');
  await old.stop();
  const both = await launch(t, `${command} & ${command}`, { preferredPort: port });
  t.equal(both.target.port, port, 'the server’s own processes may share it');
});

t.test('an old copy that pushes the server onto another port is refused', async (t) => {
  const preferredPort = unusedPort();
  await launch(t, sample('onPort', preferredPort), { preferredPort });
  await t.rejects(
    launch(t, sample('orAnyPort', preferredPort), { preferredPort }),
    /Another process is listening/,
  );
});

t.test(
  'a server without SO_REUSEADDR restarts with no wait',
  { skip: NEEDS_PYTHON.skip || process.platform !== 'linux' },
  async (t) => {
    const preferredPort = unusedPort();
    const onWait = t.captureFn(() => {});
    const command = commandOf('python3', beside('sample-server.py'), preferredPort);
    const server = await launch(t, command, { preferredPort, onWait });
    // From ports that no other test's socket holds, since the bench has to call from each.
    for (let client = 0; client < 5; client++)
      await (await visit({ ...server.target, localPort: unusedPort() })).closed;
    await server.restart();
    t.same([server.starts, onWait.calls], [2, []]);
  },
);
