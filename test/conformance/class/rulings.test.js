// Appeals, the teacher's points and late work, on records for which no server is judged.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import t from 'tap';
import { moodleTime } from '#conformance/class/input/moodle-date';
import { ClassFolder } from '#conformance/class/results/class-folder';
import { publish } from '#conformance/class/results/publish';
import { withAppeal } from '#conformance/engine/appeals';
import { rescore } from '#conformance/engine/rescore';
import { gradeOf } from '#conformance/engine/scoring';
import { renderGradescope } from '#reports/gradescope';
import { renderHtml } from '#reports/html';
import { renderJunit } from '#reports/junit';
import { renderMarkdown } from '#reports/markdown';
import { plainOptions } from '#reports/plain-case';
import { VERDICTS } from '#reports/record';
import { parseRecord } from '#reports/record-file';
import { policyOf } from '#reports/recorded-policy';
import { renderTap } from '#reports/tap';
import { renderTerminal } from '#reports/terminal';
import { renderVpl } from '#reports/vpl';
import { LATE_RULE } from '#settings/late-work';
import { say } from '#text/messages';
import { sampleCase } from '../../reports/sample-record.js';
import { readZip, writeTree } from '../../support/archives.js';
import { judged, ROSTER, read, students, totals } from '../../support/sample-class.js';

/** `solo.a` is worth 60 and `group.a` 20. */
function judgedAs(...cases) {
  const { outcome, record } = judged('pass', 'pass');
  return { outcome, record: { ...record, cases, grade: gradeOf({ ...record, cases, provisional: false }) } };
}

const blockedBy = (id, cause) => sampleCase(id, 'blocked', { blockedBy: cause });
const FAILING = [sampleCase('solo.a/x', 'fail'), sampleCase('solo.a/y', 'pass')];
const IDS = ['solo.a', 'solo.a/x', 'solo.a/y', 'group.a', 'group.a/x'];

/** s0 earns 35, and s1 15, since its failure blocks the rest. */
async function desk(t, late) {
  const policy = { ...policyOf(judgedAs().record), late: late && LATE_RULE.parse(late) };
  const roster = { ...ROSTER, ids: IDS, policy, students: students.slice(0, 2) };
  const folder = await ClassFolder.create(join(t.testdir(), 'out'), roster);
  await folder.save('s0', '', judgedAs(...FAILING, sampleCase('group.a/x', 'pass')));
  await folder.save('s1', '', judgedAs(...FAILING, blockedBy('group.a/x', 'solo.a/x')));
  const publishing = async (overrides = {}, files = {}) => {
    rmSync(join(folder.path, 'overrides'), { recursive: true, force: true });
    const named = Object.entries(overrides).map(([id, text]) => [`${id}.yaml`, `format: 1\n${text}`]);
    writeTree(join(folder.path, 'overrides'), Object.fromEntries(named));
    const published = await publish(folder, files, 'en');
    const told = published.report.remarks.map((remark) => say(remark, 'en')).join('\n');
    return { totals: totals(published), told };
  };
  return { folder, publishing };
}

const appeal = (id, verdict, more = '') => `verdicts:\n  ${id}: { verdict: ${verdict}, why: <b>Fair${more} }`;

t.test('an appeal moves the grade, and removing it moves it back', async (t) => {
  const { folder, publishing } = await desk(t);
  t.strictSame((await publishing()).totals, { s0: 35, s1: 15 });
  const before = ['run.json', 'graded.json', 'report.html'].map((name) => read(folder, `s0/${name}`));

  t.strictSame((await publishing({ s0: appeal('solo.a', 'pass') })).totals, { s0: 80, s1: 15 });
  t.match(read(folder, 's0/report.html'), /from failed to passed.*&lt;b>Fair.*>35<.*>80</);
  t.notMatch(read(folder, 's1/report.html'), 'Fair');
  t.equal(read(folder, 's0/run.json'), before[0]);
  const graded = parseRecord(read(folder, 's0/graded.json'), '');
  t.match(graded.cases[0], { verdict: 'pass', observed: { verdict: 'fail' } });
  t.match(rescore(graded, policyOf(graded)), { teacher: undefined, grade: { points: 35 } });

  await publishing();
  t.ok(
    ['run.json', 'graded.json', 'report.html'].every((name, at) => read(folder, `s0/${name}`) === before[at]),
  );
});

t.test('scoring reads a whole record only to write its report again', async (t) => {
  const { folder, publishing } = await desk(t);
  const transcript = [{ at: 1, client: 'A', direction: 'sent', bytes: btoa('HOLA') }];
  await folder.save('s0', '', judgedAs({ ...FAILING[0], transcript }, FAILING[1]));
  await publishing();
  const whole = t.capture(folder, 'withTranscripts', folder.withTranscripts);
  await publishing({ s0: appeal('solo.a', 'pass') });
  t.strictSame(
    whole().map(({ args: [id] }) => id),
    ['s0'],
  );
  t.strictSame(parseRecord(read(folder, 's0/graded.json'), '').cases[0].transcript, transcript);
  t.match(read(folder, 's0/report.html'), 'HOLA');
  await publishing(
    { s0: appeal('solo.a', 'pass') },
    { marks: join(writeTree(t.testdirName, { 'm.csv': 'Submission,quality\ns0,5\n' }), 'm.csv') },
  );
  const graded = parseRecord(read(folder, 's0/graded.json'), '');
  const anew = renderHtml(graded, 'en', { student: 'Ana Gil' });
  t.ok(read(folder, 's0/report.html').startsWith(anew), 'with its conversations reused, it is the same page');
  const replaces = anew.replace('HOLA', 'KEPT');
  t.strictSame(
    ['en', 'es'].map((language) => renderHtml(graded, language, { replaces }).includes('KEPT')),
    [true, false],
  );
  writeTree(folder.path, { 's1/run.json': '{' });
  await t.rejects(publishing(), /run.json is damaged/, 'the brief of another file does not stand in for it');
});

t.test('what a forgiven failure blocked is unjudged until the teacher settles it', async (t) => {
  const { publishing } = await desk(t);
  t.match(await publishing({ class: appeal('solo.a/x', 'pass') }), {
    totals: { s0: 80, s1: /^Between 60 and 80/ },
    told: /what solo.a\/x blocked is unjudged, and earns nothing, for s1\./,
  });
  for (const [blocked, s1] of Object.entries({ pass: 80, fail: 60 })) {
    const own = appeal('solo.a/x', 'pass', `, blocked: ${blocked}`);
    const { totals, told } = await publishing({ class: appeal('solo.a/x', 'pass'), s1: own });
    t.strictSame(totals, { s0: 80, s1 });
    t.notMatch(told, 'unjudged');
  }
});

t.test('a student’s appeal beats the class’s, and a case’s its clause’s', async (t) => {
  const { publishing } = await desk(t);
  const both = `${appeal('solo.a/y', 'pass')}\n  solo.a: { verdict: fail, why: No }`;
  t.strictSame((await publishing({ clase: appeal('solo.a', 'pass'), s1: both })).totals, { s0: 80, s1: 15 });
  t.match((await publishing({ s0: appeal('group.a', 'pass') })).told, 'group.a changes nothing');
});

t.test('a mistaken appeal stops with its file and line', async (t) => {
  const { publishing } = await desk(t);
  const mistakes = [
    'verdicts:',
    '  solo.b: { verdict: pass, why: Fair }',
    '  solo.a: { verdict: pass, why: " " }',
    '  group.a: { verdict: pass, why: Fair, I think }',
    'late: { deadline: 2027-01-15T10:00Z, why: Ill }',
  ];
  await t.rejects(
    publishing({ s0: mistakes.join('\n') }),
    /s0.yaml:3: .*mean "solo.a".*\n.*:4: .*Give a reason.*\n.*:5: .*quotes.*\n.*:6: .*time zone/,
  );
  await t.rejects(publishing({ class: 'launch: x' }), /class.yaml:2: Unknown key "launch"/);
});

t.test('every format tells each change', async (t) => {
  const { folder, publishing } = await desk(t);
  writeTree(folder.path, { 'marks.csv': 'Submission,quality,group,Comment\ns0,15,10,Well done\n' });
  t.match((await publishing({ s0: appeal('solo.a', 'pass') })).totals, { s0: 85 });
  const record = parseRecord(read(folder, 's0/graded.json'), '');
  const feedback = await readZip(join(folder.path, 'feedback.zip'));
  const reports = [
    ...[renderMarkdown, renderTap, renderJunit, renderVpl, renderGradescope].map((render) =>
      render(record, 'en'),
    ),
    renderTerminal(record, plainOptions('en')),
    feedback['Ana Gil_0_assignsubmission_file/report.html'],
  ];
  for (const report of reports)
    t.match(
      report,
      /10 out of 20, set by the teacher.*35.*25.*15 out of 20, given.*25.*40.*solo.a: from failed.*Fair.*40.*85.*Well done/s,
    );
  t.match(
    read(folder, 'index.html'),
    'Grade out of 100: 40 → 85.',
    'the class’s list ends at the final grade',
  );
  t.match(renderVpl(record, 'en', { min: 0, max: 10 }), 'Grade :=>>8.5\n');
  t.equal(JSON.parse(renderGradescope(record, 'en')).score, 85);
  t.match((await publishing({ s0: appeal('group.a', 'fail') })).told, 'group.a moves no points for s0');
});

t.test('a pass never costs points, and no appeal touches what was observed', async (t) => {
  const result = (id) =>
    fc
      .tuple(fc.constantFrom(...VERDICTS), fc.constantFrom(...IDS))
      .map(([verdict, cause]) =>
        sampleCase(id, verdict, { blockedBy: verdict === 'blocked' ? cause : null }),
      );
  const cases = fc.tuple(...['solo.a/x', 'solo.a/y', 'group.a/x'].map(result));
  const holds = (cases, id, blocked) => {
    const { record } = judgedAs(...cases);
    const after = withAppeal(record, { id, verdict: 'pass', why: 'x', blocked }).record;
    return (
      after.grade.points >= record.grade.points &&
      cases.every(({ observed }, at) => after.cases[at].observed === observed)
    );
  };
  const property = fc.property(
    cases,
    fc.constantFrom(...IDS),
    fc.constantFrom(undefined, 'pass', 'fail'),
    holds,
  );
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 300 }));
  const caseless = judgedAs(...FAILING).record;
  t.equal(withAppeal(caseless, { id: 'group.a', verdict: 'pass', why: 'x' }).record.grade.points, 35);
});

t.test('Moodle’s dates, in each language of the worksheet', async (t) => {
  for (const date of [
    'Tuesday, 2 March 2027, 9:05 PM',
    'Tuesday, March 2, 2027, 9:05\u202fpm',
    'martes, 2 de marzo de 2027, 21:05',
    'mar., 2 mar. 2027, 9:05 p. m.',
    'dimarts, 2 de març 2027, 21:05',
    'martes, 2 de marzo de 2027 ás 21:05',
    'terça-feira, 2 de março de 2027 às 21:05',
    '2027-03-02 21:05:59',
  ])
    t.equal(moodleTime(date), '2027-03-02 21:05', date);
  for (const locale of ['en-GB', 'en-US', 'es', 'ca', 'gl', 'pt', 'pt-BR']) {
    const format = new Intl.DateTimeFormat(locale, { dateStyle: 'long', timeZone: 'UTC' });
    const times = Array.from({ length: 12 }, (_, month) => new Date(Date.UTC(2027, month, 1, 0, 30)));
    t.strictSame(
      times.map((time) => moodleTime(`${format.format(time)}, 12:30 AM`)),
      times.map((time) => time.toISOString().slice(0, 16).replace('T', ' ')),
      locale,
    );
  }
  const unclear = [
    '02/03/2027 21:05',
    '2 March 2027',
    '2027-03-02',
    '30 February 2027, 9:05',
    '2 March 2027, 21:05 +01',
    '2 March 2027, 21:05 UTC',
    '2 juillet 2027, 21:05',
    '2 March 2027, 24:00',
    '',
  ];
  t.strictSame(unclear.filter(moodleTime), []);
});

t.test('late work', async (t) => {
  const { folder, publishing } = await desk(t, { deadline: '2027-03-27', penalty: '10%', most: 8 });
  const handedIn = (dates, overrides, status = '') => {
    const head =
      'Identificador;Nombre completo;Estado;Calificación;Calificación máxima;Última modificación (entrega);Última modificación (calificación)';
    const rows = dates.map((date, at) => `Participante ${at};${students[at].name};${status};;10;${date};-`);
    writeTree(t.testdirName, { 'sheet.csv': [head, ...rows].join('\n') });
    return publishing(overrides, { worksheet: join(t.testdirName, 'sheet.csv') });
  };
  const on = (day, time) => `${day} de marzo de 2027, ${time}`;
  const late = [on(28, '23:59'), on(29, '00:00')];
  t.match((await publishing()).totals, { s0: /no worksheet says/ });
  t.strictSame((await handedIn([on(27, '23:59'), on(28, '00:00')])).totals, { s0: 35, s1: 13.5 });
  t.strictSame((await handedIn([on(31, '10:00'), on(1, '00:00')])).totals, { s0: 27, s1: 15 }, 'at most 8');
  t.strictSame((await handedIn(late)).totals, { s0: 31.5, s1: 12 }, 'by the clock, as summer time begins');
  t.match(read(folder, 's1/report.html'), /1 day and 1 minute after the deadline.*>15<.*>12</);
  t.match(read(folder, 'worksheet.csv'), ';3,15;');
  t.strictSame((await publishing()).totals, { s0: 31.5, s1: 12 }, 'with the download gone');

  const exceptions = {
    s0: 'late: { waive: true, why: Ill }',
    class: 'late: { deadline: 2027-03-28, why: Outage }',
  };
  t.strictSame((await handedIn(late, exceptions)).totals, { s0: 35, s1: 13.5 });
  t.match(read(folder, 's0/report.html'), /waived.*Ill/);
  t.match(read(folder, 'index.html'), /penalty of 3\.5 points is waived.*stays at 35 out of 80/);
  const extended = `Enviado - Prórroga concedida hasta: ${on(28, '23:59')}`;
  t.strictSame((await handedIn(late, {}, extended)).totals, { s0: 35, s1: 13.5 });
  t.match((await handedIn(['28/03/27 10:00', '-'])).totals, {
    s0: /"28\/03\/27 10:00" cannot be read/,
    s1: /no worksheet says/,
  });
  t.match((await handedIn(['?', '?'], { s0: 'late: { handedIn: 2027-03-28 10:00, why: By mail }' })).totals, {
    s0: 31.5,
  });
});
