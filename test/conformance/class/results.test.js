import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import t from 'tap';
import { ClassFolder } from '#conformance/class/results/class-folder';
import { jointRoster, mergeInto } from '#conformance/class/results/merge';
import { publish } from '#conformance/class/results/publish';
import { readSheets } from '#conformance/class/results/teacher-files';
import { commonFailures, spreadOf } from '#reports/class/figures';
import { renderClassSummary } from '#reports/class/terminal';
import { readZip } from '../../support/archives.js';
import {
  classIn,
  HOSTILE,
  judged,
  PARTS,
  ROSTER,
  read,
  students,
  totals,
} from '../../support/sample-class.js';
import { needing, scratchFolder } from '../../support/sandbox.js';

t.test('a grade that cannot be trusted is blank, never zero', async (t) => {
  const folder = await classIn(t.testdir());
  const published = await publish(folder, {}, 'en');
  t.strictSame(totals(published), {
    s0: 60,
    s1: 0,
    s2: 'Between 60 and 80: too much could not be judged.',
    s3: 'Provisional, at 60: the server was lost before the end.',
    s4: 'Did not build. do it',
  });
  const rows = parse(read(folder, 'grades.csv'), { bom: true, columns: true });
  t.strictSame(Object.fromEntries(rows.map((row) => [row.Submission, row.Grade])), {
    s0: '60',
    s1: '0',
    s2: '',
    s3: '',
    s4: '',
  });
  t.match(read(folder, 'index.html'), 'cover only the 80 points');
  t.match(commonFailures(published.report), [{ clause: { id: 'group.a' }, failed: 3, judged: 3 }]);
  t.equal(commonFailures(published.report).length, 1);
  t.strictSame(spreadOf([0, 7.99, 8, 80], 80), [2, 1, 0, 0, 0, 0, 0, 0, 0, 1]);
});

t.test('a report follows its language and its latest result', async (t) => {
  const folder = await classIn(t.testdir(), { only: students.slice(0, 1) });
  await publish(folder, {}, 'en');
  await publish(folder, {}, 'es');
  const before = read(folder, 's0/report.html');
  t.match(before, '<html lang="es"');
  await folder.save('s0', 'other', judged('pass', 'pass'));
  await publish(folder, {}, 'es');
  t.ok(read(folder, 's0/report.html') !== before);
});

t.test('what a student wrote stays text', async (t) => {
  const folder = await classIn(t.testdir());
  const { report, written } = await publish(folder, {}, 'es');
  for (const page of ['index.html', 's4/report.html']) {
    t.match(read(folder, page), '&lt;script>');
    t.notMatch(read(folder, page), '<script');
  }
  t.match(read(folder, 'grades.csv'), `s4;"'=1+1,@x`);
  t.notMatch(renderClassSummary(report, { out: HOSTILE, written, language: 'es' }), '\x1b');
  t.ok(
    Object.keys(await readZip(join(folder.path, 'feedback.zip'))).every((name) =>
      /^[^_/]+_\d_assignsubmission_file\/\w+\.\w+$/.test(name),
    ),
  );
});

t.test('the teacher’s points and adjustments', async (t) => {
  const folder = await classIn(t.testdir());
  await publish(folder, {}, 'es');
  const [head] = read(folder, 'marks.csv').split('\r\n');
  t.equal(head, '\ufeffEntrega;quality ñ (0-20);solo ñ (0-60);group ñ (0-20);Comentario');
  const marking = (...rows) => {
    writeFileSync(join(folder.path, 'marks.csv'), [head, ...rows].join('\r\n'));
    return publish(folder, {}, 'en');
  };
  t.match(totals(await marking('s2;;;5;')), { s0: 60, s2: 65 }, 'an adjustment settles what was unjudged');
  t.match(totals(await marking('Gil, Ana;17,5;;;Muy bien', 's3;9;;20;Ven a verme', 's4;10;30;0;')), {
    s0: 77.5,
    s1: 'Your points by hand are missing.',
    s3: /^Provisional/,
    s4: 40,
  });
  t.match(read(folder, 'marks.csv'), 'Muy bien', 'their file is left alone');
  const feedback = await readZip(join(folder.path, 'feedback.zip'));
  t.match(
    feedback['Ana Gil_0_assignsubmission_file/grade.txt'],
    /77\.5 out of 100\..*quality: 17\.5\/20\. Muy bien/,
  );
  t.match(feedback['Luis_3_assignsubmission_file/grade.txt'], 'Ven a verme', 'even with a blank grade');
  await t.rejects(
    marking('s0;21;;;', 's1;;-2;;', 'Nadie;1;;;', 's0;1;;;'),
    /Line 2: "21".*\nLine 3: "-2".*\nLine 4: "Nadie".*\nLine 5: s0/,
  );
});

t.test('points typed under other weights stop the teacher', async (t) => {
  const folder = await classIn(t.testdir(), { only: [] });
  const parts = PARTS.map((part) => ({ ...part, outOf: { solo: 55, group: 25 }[part.id] ?? part.outOf }));
  const reweighed = (text) => {
    writeFileSync(join(folder.path, 'marks.csv'), text);
    return readSheets({}, folder.path, { ...ROSTER, parts }, ROSTER);
  };
  const told = /"group.*" were given out of 20, and that part is now worth 25/;
  await t.rejects(reweighed('Submission,group (0-20)\ns0,20'), told);
  await t.rejects(reweighed('Submission,group\ns0,20'), told, 'also with a bare heading');
  const { marks } = await reweighed('Submission,group (0-25),solo (0-60)\ns0,25,');
  t.strictSame([...marks.byId.get('s0').points], [['group', 25]]);
});

t.test('a late submission gets a row among the teacher’s points', async (t) => {
  const folder = await classIn(
    t.testdir({ 'marks.csv': Buffer.from('Año 1\nquality;Entrega\n7,5;s0\n;s1', 'latin1') }),
    { only: [] },
  );
  await publish(folder, {}, 'en');
  t.equal(
    read(folder, 'marks.csv'),
    '\ufeffAño 1\r\nquality;Entrega\r\n7,5;s0\r\n;s1\r\n;s2\r\n;s3\r\n;s4\r\n',
  );
});

t.test('a new criterion by hand gets a column among the teacher’s points', async (t) => {
  const marks = 'Submission,group,Comment\ns0,5,"Two\nlines, here"\ns1';
  const roster = { ...ROSTER, students: students.slice(0, 2) };
  const folder = await classIn(t.testdir({ 'marks.csv': marks }), { only: [], roster });
  await publish(folder, {}, 'en');
  t.equal(
    read(folder, 'marks.csv'),
    '\ufeffSubmission,group,Comment,quality (0-20)\r\ns0,5,"Two\nlines, here",\r\ns1,,,\r\n',
  );
});

t.test('a second judging never destroys the first record', async (t) => {
  const folder = await classIn(t.testdir(), { only: students.slice(0, 1) });
  const first = read(folder, 's0/run.json');
  await folder.save('s0', 'other', { outcome: { status: 'error', reason: null, notes: [], steps: [] } });
  t.equal(read(folder, 's0/run.json'), first);
  t.match(totals(await publish(folder, {}, 'en')).s0, /^Bench error/, 'nor does it stand for the second');
  t.match(read(folder, 'index.html'), 'from an earlier judging');
  await folder.save('s0', 'other', judged('fail', 'fail', true));
  const earlier = readdirSync(join(folder.path, 's0/earlier'));
  t.strictSame(
    earlier.map((name) => read(folder, `s0/earlier/${name}`)),
    [first],
  );
});

t.test('a full disk leaves a file as it was', needing(), async (t) => {
  const script = `mount -n -t tmpfs -o size=64k tmpfs "$0" && echo old > "$0/a" && "$1" -e "$2" "$0"; cat "$0"/*`;
  const writing = `import('${import.meta.resolve('#conformance/class/results/class-folder')}')
    .then(({ ClassFolder }) => new ClassFolder(process.argv[1]).write('a', 'x'.repeat(200000)))
    .catch(({ message }) => console.log(message))`;
  const confined = ['--unshare-user', '--uid', '0', '--cap-add', 'ALL', '--dev-bind', '/', '/'];
  const output = execFileSync('bwrap', [
    ...confined,
    'sh',
    '-c',
    script,
    scratchFolder(t),
    process.execPath,
    writing,
  ]);
  t.match(String(output), /^Cannot write .*ENOSPC.*\nold\n$/);
});

t.test('shards merge into what one run gives', async (t) => {
  const root = t.testdir({ mine: { 'grades.csv': 'mine' } });
  const whole = await classIn(join(root, 'whole'));
  await publish(whole, {}, 'en');
  const shards = [
    await classIn(join(root, '1'), { only: students.slice(0, 2) }),
    await classIn(join(root, '2'), { only: students.slice(2) }),
  ];
  const merging = async (name, parts) =>
    publish(await mergeInto(join(root, name), jointRoster(parts), parts), {}, 'en');
  await merging('merged', shards);
  for (const file of ['index.html', 'grades.csv', 's0/report.html'])
    t.equal(readFileSync(join(root, 'merged', file), 'utf8'), read(whole, file));
  t.match(totals(await merging('half', shards.slice(0, 1))), { s0: 60, s2: /^Not run yet/ });
  const other = await classIn(join(root, '3'), { roster: { ...ROSTER, settings: 'b' } });
  t.throws(() => jointRoster([...shards, other]), /different settings/);
  await t.rejects(merging('mine', shards), /would be overwritten/);
  await ClassFolder.create(join(root, '4'), { ...ROSTER, students: [{ ...students[0], id: '../x' }] });
  await t.rejects(ClassFolder.open(join(root, '4')), /damaged/);
});
