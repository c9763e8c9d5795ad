import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import t from 'tap';
import { CLAUSES } from '#conformance/games/ruleta/clauses';
import { judgedRecord } from '../reports/awkward-records.js';
import { sampleCase, sampleRecord } from '../reports/sample-record.js';
import { starter } from '../servers/base/options.js';
import { run } from '../support/cli.js';

const FORMATS = ['json', 'html', 'markdown', 'tap', 'junit', 'gradescope', 'vpl'];

function saved(verdicts, changes = {}) {
  const clauses = sampleRecord().clauses.filter(({ id }) => id === 'login.user');
  const cases = Object.entries(verdicts).map(([name, verdict]) => sampleCase(`login.user/${name}`, verdict));
  return JSON.stringify(sampleRecord({ game: 'ruleta', clauses, cases, deaths: [], ...changes }));
}

const folder = t.testdir({
  'warned.json': saved({ a: 'pass', b: 'warn' }),
  'monday.json': saved({
    a: 'blocked',
    b: 'pass',
    c: 'fail',
    d: 'pass',
    e: 'fail',
    f: 'skipped',
    g: 'fail',
    gone: 'fail',
  }),
  'friday.json': saved(
    { a: 'pass', b: 'blocked', c: 'fail', d: 'warn', e: 'inconclusive', f: 'fail', g: 'pass' },
    { startedAt: '2026-01-09T10:00:00.000Z' },
  ),
  'sample.json': JSON.stringify(judgedRecord()),
  'cut.json': '{"format": 1, "cases": [',
});
const at = (name) => join(folder, name);
const read = (name) => readFileSync(at(name), 'utf8');

t.test('a saved run gives the same reports as the run itself', async (t) => {
  const flags = (stem) => FORMATS.flatMap((format) => [`--${format}`, at(`${stem}.${format}`)]);
  const live = await run(['conformance', '--only', 'login.user', '--lang', 'es', ...flags('live')]);
  const again = await run(['report', at('live.json'), '--lang', 'es', ...flags('again')]);
  t.same([live.status, again.status, again.stderr], [0, 0, '']);
  t.ok(again.stdout.includes('Sin nota') && live.stdout.endsWith(again.stdout));
  t.match(JSON.parse(read('live.json')).invocation.join(' '), '--lang es');
  t.same(JSON.parse(read('again.json')), JSON.parse(read('live.json')));
  for (const format of FORMATS.slice(1)) t.equal(read(`again.${format}`), read(`live.${format}`), format);
});

t.test('--policy scores it again, and the rerun command follows', async (t) => {
  const { status, stdout, stderr } = await run([
    'report',
    at('warned.json'),
    '--policy',
    'strict',
    '--json',
    '-',
  ]);
  t.equal(status, 1);
  t.same(
    JSON.parse(stdout).cases.map(({ verdict }) => verdict),
    ['pass', 'fail'],
  );
  t.match(stderr, '--policy strict --only login.user/b');
});

t.test('two runs are compared', async (t) => {
  const { status, stdout } = await run([
    'report',
    at('monday.json'),
    at('friday.json'),
    '--markdown',
    at('changes.md'),
  ]);
  const outline = stdout.match(/^[A-Z].*: \d+(?= \(.* points\)$|$)|(?<=login.user\/)\w+/gm).join('; ');
  t.equal(
    outline,
    'Broken: 1; b; Fixed: 2; g; a; Failing, and not judged before: 1; f; ' +
      'Failed before, and not judged now: 2; e; gone; Unchanged, still failing or blocked: 1; c',
  );
  t.match(stdout, 'Cases fixed: 2. Broken: 1. Unchanged: 2. Not judged in both runs: 3.');
  t.notMatch(stdout, 'wrong way round');
  t.equal(status, 1);
  t.match(read('changes.md'), /### Fixed: 2 \(\+[\d.]+ points\)\n\n- `login.user\/g`/);
  t.match((await run(['report', at('friday.json'), at('monday.json')])).stdout, 'wrong way round');
});

t.test('many runs get a report each, past one that is damaged', async (t) => {
  const records = ['monday.json', 'cut.json', 'friday.json'].map(at);
  const { status, stdout, stderr } = await run(['report', ...records, '--html', '{record}.html']);
  t.equal(status, 2);
  t.match(stdout, /monday.json\tGrade: .*\n.*friday.json\tGrade: /);
  t.match(stderr, 'cut.json is damaged');
  t.same(['monday.html', 'cut.html', 'friday.html'].map(at).map(existsSync), [true, false, true]);
});

t.test('the shards of a class are merged', async (t) => {
  const servers = await Promise.all([starter({})(), starter({})()]);
  t.teardown(() => Promise.all(servers.map((server) => server.close())));
  const rows = servers.map(({ port }, index) => `Student ${index + 1},127.0.0.1:${port}`);
  writeFileSync(at('class.csv'), ['name,address', ...rows].join('\n'));
  const weights = { criteria: { protocol: 80, solo: 0, group: 0, concurrency: 0 } };
  const without = CLAUSES.map(({ id }) => id).filter((id) => id !== 'login.user');
  writeFileSync(at('short.yaml'), JSON.stringify({ format: 1, weights, without }));
  const shards = [at('shard1'), at('shard2')];
  const grade = ['grade', at('class.csv'), '--policy', at('short.yaml')];
  await Promise.all(shards.map((out, index) => run([...grade, '--shard', `${index + 1}/2`, '--out', out])));

  t.has(await run(['report', ...shards, '--out', at('merged')]), { status: 0, stderr: '' });
  const grades = parse(read('merged/grades.csv'), { bom: true, columns: true });
  t.same(
    grades.map(({ Name, Grade }) => `${Name}: ${Grade}`),
    ['Student 1: 80', 'Student 2: 80'],
  );
  t.match(await run(['report', ...shards, '--html', at('x.html')]), {
    status: 2,
    stderr: /--html is for run records/,
  });
  t.match(await run(['report', shards[0], at('monday.json')]), {
    status: 2,
    stderr: /monday.json is not a folder that grade/,
  });
});

t.test('VPL’s range comes from the environment', async (t) => {
  const { stdout } = await run(['report', at('sample.json'), '--vpl', '-'], { VPL_GRADEMAX: '800' });
  t.equal(stdout.split('\n').at(-2), `Grade :=>>${Number((judgedRecord().grade.points * 10).toFixed(2))}`);
});

t.test('mistakes are named, and cost no file', async (t) => {
  const [monday, friday, sample] = ['monday.json', 'friday.json', 'sample.json'].map(at);
  const before = read('monday.json');
  const mistakes = [
    [[at('nowhere.json')], /There is no file/],
    [[monday, '--policy', 'strict', '--json', monday], /would overwrite/],
    [[monday, friday, sample, '--html', at('one.html')], /one file for 3 records/],
    [[monday, '--out', at('merged')], /not a folder that grade wrote/],
    [[monday, sample], /cannot be compared/],
    [[sample, '--policy', 'strict'], /cannot score/],
  ];
  for (const [args, cause] of mistakes) t.match(await run(['report', ...args]), { status: 2, stderr: cause });
  t.equal(read('monday.json'), before);
});
