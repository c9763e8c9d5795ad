import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import t from 'tap';
import { ClassFolder } from '#conformance/grading/results/class-folder';
import { jointRoster, mergeInto } from '#conformance/grading/results/merge';
import { publish } from '#conformance/grading/results/publish';
import { gradeOf } from '#conformance/scoring';
import { defineText, say } from '#protocol/text';
import { commonFailures, spreadOf } from '#reports/class/figures';
import { renderClassSummary } from '#reports/class/terminal';
import { sampleCase, sampleRecord } from '../../reports/sample-record.js';
import { readZip } from '../../support/archives.js';

const HOSTILE = '=1+1,@x <script>\x1b[2J';
const title = defineText('test.title', { en: 'do it', es: 'hacerlo' });
const part = (id, outOf, byHand) => ({ id, title: { en: id, es: `${id} ñ` }, outOf, byHand });
const PARTS = [part('solo', 60, false), part('group', 20, false), part('quality', 20, true)];

function judged(solo, group, provisional = false) {
  const criteria = PARTS.slice(0, 2).map(({ id, outOf }) => ({ id, title, weight: outOf }));
  const clauses = criteria.map(({ id }) => ({
    id: `${id}.a`,
    criterion: id,
    title,
    weight: 1,
    applies: true,
  }));
  const cases = [sampleCase('solo.a/x', solo), sampleCase('group.a/x', group)];
  const graded = { criteria, clauses, cases };
  const record = { ...sampleRecord(), ...graded, grade: gradeOf({ ...graded, provisional }) };
  return { outcome: { status: 'graded', reason: null, notes: [], steps: [] }, record };
}

const failedBuild = { kind: 'build', folder: HOSTILE, command: HOSTILE, failure: title, output: HOSTILE };
const CLASS = {
  'Ana Gil': judged('pass', 'fail'),
  Íñigo: judged('fail', 'fail'),
  Eva: judged('pass', 'inconclusive'),
  Luis: judged('pass', 'fail', true),
  [HOSTILE]: { outcome: { status: 'did-not-build', reason: title, notes: [], steps: [failedBuild] } },
};
const students = Object.keys(CLASS).map((name, at) => ({
  id: `s${at}`,
  name,
  participant: `${at}`,
  feedbackPrefix: null,
}));
const ROSTER = { format: 1, title: HOSTILE, settings: 'a', maxUnjudged: 8, parts: PARTS, students };

async function classIn(path, { only = students, roster = ROSTER } = {}) {
  const folder = await ClassFolder.create(path, roster);
  for (const { id, name } of only) await folder.save(id, 'same', CLASS[name]);
  return folder;
}

const read = (folder, name) => readFileSync(join(folder.path, name), 'utf8');
const totals = ({ report }) =>
  Object.fromEntries(
    report.standings.map(({ student, total }) => [student.id, total.key ? say(total, 'en') : total]),
  );

const SPANISH_SHEET = [
  'Identificador;Nombre completo;Calificación;Calificación máxima;La calificación puede ser cambiada;Última modificación (calificación);Comentarios de retroalimentación',
  'Participante0;Ana Gil;;10,00;Sí;-;"Bien; ""sigue"" así"',
  'Participante 1;Íñigo;3;10,00;Sí;-;',
  ';;;;;;',
  "Participante 2;Eva;4,00;10,00;Sí;'-;de antes",
  'Participante 9;Sin Entrega;;10,00;Sí;-',
].join('\r\n');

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

t.test('the worksheet keeps its language, its separator and all that is not ours', async (t) => {
  const root = t.testdir({ 'sheet.csv': Buffer.from(SPANISH_SHEET, 'latin1') });
  const folder = await classIn(join(root, 'out'));
  const worksheet = join(root, 'sheet.csv');
  const { report } = await publish(folder, { worksheet }, 'en');
  const filled = read(folder, 'worksheet.csv');
  const [head, ana, inigo, eva, absent, ...rest] = parse(filled, { bom: true, delimiter: ';' });
  t.equal(head.join(';'), SPANISH_SHEET.split('\r\n')[0]);
  t.equal(ana[2], '7,5');
  t.match(ana[6], /^Bien; "sigue" así ruleta-bench: 60 sobre 80\. Cubre solo las pruebas automáticas\./);
  t.equal(inigo[2], '0');
  t.strictSame(eva, ['Participante 2', 'Eva', '4,00', '10,00', 'Sí', "'-", 'de antes']);
  t.strictSame([absent.length, rest], [7, []]);
  t.match(
    report.remarks.map((remark) => say(remark, 'en')),
    [
      /worksheet: 2, scaled from 80/,
      /Not found.*s4; s3/,
      /no submission.*Sin Entrega/,
      /replaced.*s1/,
      /stays.*s2/,
      /grade of 0.*s1/,
    ],
  );

  writeFileSync(worksheet, filled);
  await publish(folder, { worksheet }, 'en');
  t.equal(read(folder, 'worksheet.csv'), filled, 'filling it twice changes nothing');
  await t.rejects(
    publish(folder, { worksheet: join(folder.path, 'worksheet.csv') }, 'en'),
    /where the filled worksheet goes/,
  );
  t.match(say((await publish(folder, {}, 'en')).report.remarks[0], 'en'), /from an earlier run/);
  writeFileSync(worksheet, 'Identifier,Grade,Scale\nParticipant 0,,');
  await t.rejects(publish(folder, { worksheet }, 'en'), /no column "Maximum grade"/);
});

t.test('with no Moodle numbers, names join the worksheet unless they are ambiguous', async (t) => {
  const lines = [
    'Participant 7,"Gil, Ana",,100.00,-',
    'Participant 8,Iñigo,,100.00,-',
    'Participant 9,Íñigo,,100.00,-',
  ];
  const root = t.testdir({
    'sheet.csv': ['Identifier,Full name,Grade,Maximum grade,Last modified (grade)', ...lines].join('\n'),
  });
  const roster = { ...ROSTER, students: students.map((student) => ({ ...student, participant: null })) };
  const folder = await classIn(join(root, 'out'), { roster });
  await publish(folder, { worksheet: join(root, 'sheet.csv') }, 'en');
  t.strictSame(read(folder, 'worksheet.csv').split('\r\n').slice(1, 4), [
    lines[0].replace(',,', ',75,'),
    ...lines.slice(1),
  ]);
  t.strictSame(Object.keys(await readZip(join(folder.path, 'feedback.zip'))), [
    'Gil, Ana_7_assignsubmission_file/report.html',
    'Gil, Ana_7_assignsubmission_file/grade.txt',
  ]);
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
