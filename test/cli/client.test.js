import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import t from 'tap';
import { CLAUSES } from '#conformance/games/ruleta/clauses';
import { Script } from '#conformance/games/ruleta/client/script';
import { SPELT } from '#protocol/ruleta/client/dialect';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { c, python as pythonServer } from '../submissions/samples.js';
import { writeTree } from '../support/archives.js';
import { run } from '../support/cli.js';
import { needing, scratchFolder } from '../support/sandbox.js';

t.jobs = 4;
t.setTimeout(300_000);

const sample = (name) => fileURLToPath(new URL(`../clients/${name}`, import.meta.url));
const lacks = (...words) => ({
  skip: spawnSync(words[0], words.slice(1)).status !== 0 && `${words[0]} does not work here`,
});
const NO_PYTHON = lacks('python3', '--version');
// A version manager's shim takes longer to start than the client does.
const PYTHON =
  NO_PYTHON.skip || String(execFileSync('python3', ['-c', 'import sys; print(sys.executable)'])).trim();
const python = (traits) => `${PYTHON} -S ${sample('cliente.py')} {host} {port} ${traits}`;

/** `found` has the verdict and the finding of each case that neither passed nor was left out. */
async function judge(launch, ...only) {
  const result = await run([
    'client',
    '--launch',
    launch,
    ...only.flatMap((id) => ['--only', id]),
    '--json',
    '-',
  ]);
  const record = JSON.parse(result.stdout);
  const found = record.cases
    .filter(({ verdict }) => verdict !== 'pass' && verdict !== 'skipped')
    .map(({ id, verdict, message }) => [id, `${verdict} ${message.key.split('.').pop()}`]);
  return { ...result, record, found: Object.fromEntries(found) };
}

t.test('a right client that asks a name, speaks first and clears its screen', { ...NO_PYTHON }, async (t) => {
  const { status, record, found } = await judge(python('speaks-first clears boxes'));
  t.same([status, found], [0, {}]);
  t.match(record, { judged: 'client', grade: { points: 7, outOf: 7 } });
});

t.test('a client that reads one line for each command', { ...NO_PYTHON }, async (t) => {
  const { status, stderr, found } = await judge(
    python('in-turns'),
    'client.show',
    'client.push',
    'client.limit',
  );
  t.same(found, {
    'client.show/panel': 'fail shownLate',
    'client.push/group-game': 'fail shownLate',
    'client.limit/long-line': 'fail notSent',
  });
  t.equal(status, 1);
  t.match(stderr, /The client must show what arrives[\s\S]*typed │ VOCAL o[\s\S]*screen │ << \+Ok\. Empieza/);
});

t.test('each of several faults costs its own clause', { ...NO_PYTHON }, async (t) => {
  const only = [
    'client.address',
    'client.send/accents',
    'client.quit/logged-in',
    'client.server-gone/refused',
  ];
  t.same((await judge(python('asks-address ascii stays mute'), ...only)).found, {
    'client.address/argument': 'fail asks',
    'client.send/accents': 'fail broken',
    'client.quit/logged-in': 'fail stays',
    'client.server-gone/refused': 'fail silent',
  });
});

const NO_NETWORK = lacks('unshare', '-rn', 'sh', '-c', 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up');
t.test('a fixed address and port cost one clause', { skip: NO_PYTHON.skip || NO_NETWORK.skip }, async (t) => {
  const { found, record } = await judge(python('fixed-far'), 'client.address', 'client.show');
  t.same([found, record.target], [{ 'client.address/argument': 'fail elsewhere' }, '127.0.0.9:5123']);
});

t.test(
  'its own server, which holds the policy’s port',
  { skip: NO_PYTHON.skip || NO_NETWORK.skip },
  async (t) => {
    const server = `cd ${writeTree(scratchFolder(t), pythonServer())} && ${PYTHON} servidor.py`;
    const flags = ['--launch', python(''), '--server', server, '--only', 'client.own-server'];
    t.match(await run(['client', ...flags]), { status: 0, stdout: '√ client.own-server/first-game' });
  },
);

t.test('an edition’s commands are told apart, however short', async (t) => {
  const commands = { solo: 'JUGAR', group: 'JUGAR GRUPO', consonant: 'C {letter}', solve: 'R {phrase}' };
  const script = new Script({ ...STATEMENT_FIGURES, commands });
  t.same(
    SPELT.map((name) => script.nameOf(script.command(name))),
    SPELT,
  );
});

t.test('a menu is shown and never failed, even after a login', { ...NO_PYTHON }, async (t) => {
  const { status, stderr, found } = await judge(python('in-turns guided'), 'client.quit');
  t.same([status, ...new Set(Object.values(found))], [3, 'inconclusive takesNoCommands']);
  t.match(stderr, /Its screen:[\s\S]*│ 1\) Jugar/);
});

t.test('a Java client with object streams', lacks('javac', '-version'), async (t) => {
  const folder = scratchFolder(t);
  execFileSync('javac', ['-J-XX:TieredStopAtLevel=1', '-d', folder, sample('Cliente.java')]);
  const launch = `java -XX:TieredStopAtLevel=1 -cp ${folder} Cliente {host} {port} objects`;
  t.match(await judge(launch, 'client.send/accents'), { status: 0, stderr: /framed as write-object/ });
});

t.test('with no command, or for a game with no client, it says so', async (t) => {
  t.match(await run(['client']), { status: 2, stderr: /Say how to start the client/ });
  t.match(await run(['client', '--game', 'pong', '--launch', 'x']), { status: 2, stderr: /pong/ });
});

t.test('grade builds each client, and counts it as the policy says', needing('gcc'), async (t) => {
  const source = readFileSync(sample('cliente.c'), 'utf8');
  const without = CLAUSES.map(({ id }) => id).filter((id) => id !== 'connection.port');
  const root = writeTree(scratchFolder(t), {
    'policy.yaml': JSON.stringify({
      format: 1,
      weights: { criteria: { protocol: 70, solo: 0, group: 0, concurrency: 0, client: 10 } },
      without: [
        ...without,
        ...['send', 'show', 'push', 'quit', 'limit', '*/refused'].map((id) => `client.${id}`),
      ],
    }),
    'in/ana/servidor.c': c()['servidor.c'],
    'in/ana/cliente.c': source.replace(': "";', ': "spins";'),
    'in/bea/servidor.c': c()['servidor.c'],
  });
  const at = (path) => join(root, path);
  await run(['grade', at('in'), '--out', at('out'), '--policy', at('policy.yaml')]);
  const [ana, bea] = parse(readFileSync(at('out/grades.csv')), { bom: true, columns: true });
  t.match(ana, { Grade: /^75$/, Client: /^5$/, 'Client check': /^5 of 10\. It fails client\.server-gone/ });
  t.match(bea, { Grade: /^$/, Notes: /gives points to the client/, 'Client check': /^No client was found/ });
  t.match(readFileSync(at('out/ana/report.html'), 'utf8'), 'Its client, as the bench saw it: 5 of 10.');
  t.notMatch(readFileSync(at('out/ana/client.json'), 'utf8'), /bwrap|grading-test/);
  t.match(
    (await run(['handout', '--policy', at('policy.yaml')])).stdout,
    /Client \(10 points\)[\s\S]*client\.address/,
  );
  t.ok(existsSync(at('out/ana/client.html')));
});
