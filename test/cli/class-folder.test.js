// What a class's folder keeps between runs. A list with no addresses makes a class at once.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { mock } from 'node:test';
import t from 'tap';
import { gradeClass } from '#conformance/class/grade-class';
import { DEFAULT_LIMITS } from '#conformance/class/limits';
import { ClassProgress } from '#conformance/class/progress';
import { say } from '#text/messages';
import { writeTree } from '../support/archives.js';
import { finish, run, start } from '../support/cli.js';
import { scratchFolder } from '../support/sandbox.js';

t.jobs = 2;

const listOf = (...names) => ['name,address', ...names.map((name) => `${name},`)].join('\n');
const REWEIGHED = 'format: 1\nweights:\n  criteria: { protocol: 25, solo: 15 }\n';

function desk(t, files) {
  const root = writeTree(scratchFolder(t), { 'list.csv': listOf('Ana', 'Bea'), ...files });
  const at = (path) => join(root, path);
  return {
    at,
    read: (path) => readFileSync(at(path), 'utf8'),
    grade: (input, ...flags) => run(['grade', at(input), '--out', at('out'), ...flags]),
  };
}

t.test('a class remembers its options until it is told to forget them', async (t) => {
  const { at, read, grade } = desk(t, {
    'policy.yaml': REWEIGHED,
    'dialect.yaml': 'format: 1\nletterCase: upper\n',
    'proverbs.txt': 'el que la sigue la consigue\n',
    'mine.csv': 'Name,Documentation\nAna,7\n',
    'sheet.csv': 'Identifier,Full name,Grade,Maximum grade,Last modified (grade)\nParticipant 1,Ana,,10,-\n',
    'overrides/Bea.yaml': 'format: 1\nlaunch: x\n',
  });
  const files = { policy: 'policy.yaml', dialect: 'dialect.yaml', proverbs: 'proverbs.txt' };
  const flags = Object.entries({
    ...files,
    marks: 'mine.csv',
    worksheet: 'sheet.csv',
    overrides: 'overrides',
  });
  const numbers = '--seed 5 --timeout 900 --time-limit 60 --max-unjudged 3 --lang es'.split(' ');
  await grade('list.csv', ...flags.flatMap(([flag, path]) => [`--${flag}`, at(path)]), ...numbers);
  const written = () => [
    JSON.parse(read('out/class.json')),
    ...['index.html', 'grades.csv', 'worksheet.csv'].map((name) => read(`out/${name}`)),
  ];
  const first = written();
  for (const path of Object.values(files)) rmSync(at(path));

  t.match(
    (await grade('list.csv')).stdout,
    /--policy policy\.yaml --dialect dialect\.yaml.*ejecución anterior: 2/s,
  );
  t.strictSame(written(), first);
  await run(['report', at('out')]);
  t.strictSame(written(), first, 'report too');
  t.notMatch((await grade('list.csv', '--reset')).stdout, 'Kept from');
  t.match(read('out/marks.csv'), 'Individual game (0-20)');
});

t.test('an edited policy or dialect is taken in, or the command says what to run', async (t) => {
  const { at, read, grade } = desk(t, { 'policy.yaml': 'format: 1\n', 'dialect.yaml': 'format: 1\n' });
  await grade('list.csv', '--policy', at('policy.yaml'), '--dialect', at('dialect.yaml'));
  const report = () => run(['report', at('out')]);
  for (const [solo, command] of [
    [15, report],
    [10, () => grade('list.csv')],
  ]) {
    writeFileSync(
      at('policy.yaml'),
      `format: 1\nweights: { criteria: { solo: ${solo}, protocol: ${40 - solo} } }\n`,
    );
    t.match((await command()).stdout, 'policy.yaml has been edited');
    t.match(read('out/marks.csv'), `Individual game (0-${solo})`);
  }
  t.notMatch((await report()).stdout, 'has been edited');

  for (const [flag, edit] of [
    ['dialect', 'letterCase: upper'],
    ['policy', 'figures: { ceiling: 30 }'],
  ]) {
    const [path, roster] = [at(`${flag}.yaml`), read('out/class.json')];
    writeFileSync(path, `format: 1\n${edit}\n`);
    for (const refused of [await report(), await grade('list.csv')])
      t.match(refused, { status: 2, stderr: `Give grade --${flag} again` });
    t.equal(read('out/class.json'), roster);
    t.match((await grade('list.csv', `--${flag}`, path)).stdout, /judged anew.*Ana · /s);
  }
});

t.test('progress and errors come in the language that the class remembers', async (t) => {
  const { at, grade } = desk(t);
  await grade('list.csv', '--lang', 'es');
  t.match((await grade('list.csv')).stdout, 'Entregas por calificar');
  writeTree(at('out/overrides'), { 'Ana.yaml': 'format: 1\nlunch: x\n' });
  for (const refused of [await grade('list.csv'), await run(['report', at('out')])])
    t.match(refused, { status: 2, stderr: /desconocida/ });
  t.match((await run(['report', at('out'), '--lang', 'en'])).stderr, 'Unknown key');
});

t.test('a sign of life names only the submissions that began first', async (t) => {
  mock.timers.enable({ apis: ['setInterval'] });
  t.teardown(() => mock.timers.reset());
  const said = [];
  const progress = new ClassProgress(28, { print: (message) => said.push(say(message, 'en')) });
  for (let at = 1; at <= 28; at++) progress.onStart({ id: `s${at}` });
  mock.timers.tick(30_000);
  progress.end();
  t.same(said, ['Still running: s1, s2, s3 and 25 more']);
});

t.test('late submissions join the class, and new weights wait for the points typed', async (t) => {
  const { at, read, grade } = desk(t, { 'late.csv': listOf('Cris'), 'policy.yaml': REWEIGHED });
  await grade('list.csv');
  writeFileSync(at('out/marks.csv'), 'Submission,Protocol and messages (0-20)\nAna,20\nBea,\n');
  t.match((await grade('late.csv')).stdout, /still in the class: Ana; Bea.*Submissions: 3/s);
  t.match(read('out/marks.csv'), /Ana,20,,\r\nBea,,,\r\nCris,,,\r\n$/);

  const roster = read('out/class.json');
  t.match(await grade('late.csv', '--policy', at('policy.yaml')), {
    status: 2,
    stderr: /out of 20.*now worth 25/,
  });
  t.equal(read('out/class.json'), roster);
  rmSync(at('out/Bea'), { recursive: true });
  t.match((await grade('late.csv')).stdout, 'Submissions: 2');
});

t.test('only a change to what is sent, or to how a server is started, runs anything again', async (t) => {
  const byHand = 'byHand: [{ title: Defence, weight: 30 }]\nlate: { deadline: 2027-01-15, penalty: 5 }\n';
  const { at, read, grade } = desk(t, {
    'scoring.yaml': `format: 1\nstrict: true\nweights: { criteria: { solo: 10 } }\n${byHand}`,
    'sent.yaml': 'format: 1\nfigures: { ceiling: 30 }\n',
  });
  await grade('list.csv');
  const appeal = 'format: 1\nverdicts: { group.keep-turn: { verdict: pass, why: Fair } }\n';
  writeTree(at('out/overrides'), { 'Ana.yaml': appeal, 'Bea.yaml': `${appeal}launch: x\n` });
  const { stdout } = await grade('list.csv', '--policy', at('scoring.yaml'));
  t.match(stdout, /Bea · .*earlier run: 1.*only the 70 points.*out of 100/s);
  t.match(read('out/marks.csv'), /Submission,Defence \(0-30\),Protocol.*Individual game \(0-10\)/);
  const refused = await run(['report', at('out'), '--policy', at('sent.yaml')]);
  t.match(refused, { status: 2, stderr: /Give it to grade/ });
});

t.test('a second run is refused, and the next one clears up after one that was killed', async (t) => {
  const mute = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
  await once(mute, 'listening');
  t.teardown(() => mute.close());
  const waiting = `const socket = require('net').connect(${mute.address().port}, '127.0.0.1'); socket.resume();`;
  const { at } = desk(t, { 'in/a/s.js': `${waiting}\n if (!socket) x.listen()`, 'tmp/other': '' });
  const env = { TMPDIR: at('tmp') };
  const into = ['--out', at('out')];
  const first = start(['grade', at('in'), '--no-sandbox', ...into], env);
  t.teardown(() => first.kill('SIGKILL'));
  const ended = finish(first);
  await once(mute, 'connection');

  const second = () => run(['grade', at('list.csv'), ...into], env);
  for (const refused of await Promise.all([second(), run(['report', at('out')])]))
    t.match(refused, { status: 2, stderr: /Another run is writing/ });
  first.kill('SIGKILL');
  await ended;
  t.match(readdirSync(at('tmp'), { recursive: true }).join('\n'), /files.s\.js/);
  t.match((await second()).stdout, 'Submissions: 2');
  t.strictSame(readdirSync(at('tmp')), ['other']);
  t.notOk(existsSync(at('out/.lock')));
});

t.test('one server under two names is judged for one student after the other', async (t) => {
  const events = [];
  const addresses = { a: 'localhost:1', b: '127.0.0.1:1', c: '127.0.0.1:2' };
  await gradeClass(
    Object.entries(addresses).map(([id, address]) => ({ id, source: { address } })),
    {
      bench: {
        judge: [process.execPath, '--version'],
        limits: DEFAULT_LIMITS,
        signal: new AbortController().signal,
      },
      folder: { path: scratchFolder(t), resultOf: async () => undefined, save: async () => {} },
      scratch: scratchFolder(t),
      overrides: new Map(),
      jobs: 3,
      open: 3,
      onStart: ({ id }) => events.push(`+${id}`),
      onEnd: ({ id }) => events.push(`-${id}`),
    },
  );
  t.match(events.join(''), /^\+a\+c.*-a.*\+b/);
});
