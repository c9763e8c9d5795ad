import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import net from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { Parser } from 'tap-parser';
import { FAULTS } from '../servers/faults.js';
import { conformance, run, start } from '../support/cli.js';
import { failedClauses, withVerdict } from '../support/judge.js';

t.jobs = 3;

const RUN_SERVER = fileURLToPath(new URL('../servers/run.js', import.meta.url));
const launching = (id) => `"${process.execPath}" "${RUN_SERVER}" ${id}`;

async function serving(t, id) {
  const server = await FAULTS.find((fault) => fault.id === id).start();
  t.teardown(() => server.close());
  return `127.0.0.1:${server.port}`;
}

t.test('with no address it judges our own server, and says so', async (t) => {
  const { status, stdout } = await run(['conformance']);
  t.equal(status, 0);
  t.match(stdout, /^No address was given/);
  t.match(stdout, /Grade: 80 out of 80 \(the bench's own throw-away server\)/);
  t.notMatch(stdout, '\x1b', 'no colour or animation in a pipe');
});

t.test('a failure shows its evidence, and the command that reruns it does', async (t) => {
  const address = await serving(t, 'group.keep-turn/single-hit-passes');
  const tap = join(t.testdir(), 'run.tap');
  const { status, stderr, record } = await conformance(
    address,
    '--only',
    'group.keep-turn',
    '--only',
    'login.*',
    '--tap',
    tap,
  );
  t.equal(status, 1);
  t.strictSame(failedClauses(record), ['group.keep-turn']);
  t.match(stderr, /CONSONANTE \w\\n/);
  t.match(stderr, 'The turn advances after every move');
  t.match(record, { format: 1, game: 'ruleta', subject: 'remote', target: address, grade: { outOf: 80 } });

  const [failure] = withVerdict(record, 'fail');
  const sent = failure.evidence
    .map((at) => failure.transcript[at])
    .find(({ direction }) => direction === 'sent');
  t.match(Buffer.from(sent.bytes, 'base64').toString(), /^CONSONANTE \w\n$/);
  const [, results] = Parser.parse(readFileSync(tap, 'utf8')).findLast(([event]) => event === 'complete');
  t.match(results, { count: record.cases.length, fail: withVerdict(record, 'fail', 'blocked').length });

  const [, words] = /ruleta-bench (conformance .*)/.exec(stderr);
  const again = await run(words.split(' '), { LC_ALL: 'es_ES.UTF-8' });
  t.equal(again.status, 1);
  t.match(again.stdout, 'Tras el acierto, el turno pasó a otro jugador.');
});

t.test('--list, and a filter that matches nothing', async (t) => {
  const { stdout } = await run(['conformance', '--list', '--only', 'solo.solve-case']);
  t.equal(stdout.trim().split('\n').length, 3);
  t.match(await run(['conformance', '--only', 'solo.scor']), {
    status: 2,
    stderr: /matches no case.*"solo\.score"/,
  });
});

t.test('a bad address and a refused connection', async (t) => {
  t.match(await run(['conformance', '127.0.0.1:99999']), { status: 2, stderr: /port/ });
  t.match(await run(['conformance', '127.0.0.1', '--launch', 'true']), { status: 2, stderr: /not both/ });
  const closed = net.createServer().listen(0, '127.0.0.1');
  await once(closed, 'listening');
  const { port } = closed.address();
  await once(closed.close(), 'close');
  const { status, stderr, record } = await conformance(`127.0.0.1:${port}`);
  t.equal(status, 3);
  t.equal(record.stopped, 'unreachable');
  t.match(stderr, /refused/);
});

t.test('Ctrl-C leaves a partial report', { skip: process.platform === 'win32' }, async (t) => {
  const child = start(['conformance', '--json', '-']);
  const json = text(child.stdout);
  child.stderr.setEncoding('utf8').on('data', (said) => /\d+\/\d+ cases/.test(said) && child.kill('SIGINT'));
  const [status] = await once(child, 'close');
  const record = JSON.parse(await json);
  t.equal(status, 3);
  t.match(record, { stopped: 'interrupted', grade: { provisional: true } });
  t.ok(withVerdict(record, 'pass').length > 0 && withVerdict(record, 'skipped').length > 1);
  t.strictSame(withVerdict(record, 'fail', 'blocked', 'error'), []);
});

t.test('by address, a death names its input and leaves the rest unjudged', async (t) => {
  const { status, stderr, record } = await conformance(await serving(t, 'server.survives/unknown-command'));
  t.equal(status, 1);
  t.match(stderr, 'The server died after it was sent “HOLA”.');
  t.match(record, { stopped: 'server-lost', grade: { provisional: true } });
  t.strictSame(
    withVerdict(record, 'fail').map(({ id }) => id),
    ['server.survives/during-command.unknown-guest'],
  );
  t.strictSame(
    withVerdict(record, 'blocked').map(({ id, blockedBy }) => [id, blockedBy]),
    [['command.unknown/guest', 'server.survives/during-command.unknown-guest']],
  );
  t.ok(record.grade.unjudged > 0);
});

t.test('a launched server is restarted, spared that input, and judged to the end', async (t) => {
  const { stderr, record } = await conformance('--launch', launching('server.survives/enye'));
  t.match(record, { subject: 'launched', stopped: null, grade: { provisional: false } });
  t.strictSame(failedClauses(record), ['connection.port', 'server.survives']);
  t.match(record.deaths[0], {
    kind: 'died',
    restarted: true,
    message: { params: { act: { params: { text: /ñ/ } } } },
  });
  t.ok(record.launch.starts < 10 && record.grade.points > 75);
  t.match(stderr, 'Segmentation fault');
  const [host, port] = record.target.split(':');
  await t.rejects(
    once(net.connect(Number(port), host), 'connect'),
    { code: 'ECONNREFUSED' },
    'it is gone afterwards',
  );
});

t.test('a launched server that never frees its places loses only that', async (t) => {
  const { record } = await conformance(
    '--launch',
    launching('capacity.release/leak-on-quit'),
    '--only',
    'login.*',
    '--only',
    'register.*',
    '--only',
    'capacity.release/whole-run',
  );
  t.strictSame(failedClauses(record), ['capacity.release']);
  t.strictSame(withVerdict(record, 'blocked', 'inconclusive'), []);
});

t.test('a launched server on another port', async (t) => {
  const command = launching('connection.port/any-port');
  const { record } = await conformance('--launch', command, '--only', 'connection.*');
  t.strictSame(failedClauses(record), ['connection.port']);
});
