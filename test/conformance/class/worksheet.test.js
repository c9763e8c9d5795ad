import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import t from 'tap';
import { openInput } from '#conformance/class/input/submissions';
import { studentCalled } from '#conformance/class/override';
import { prefixFor } from '#conformance/class/results/feedback';
import { matchRows } from '#conformance/class/results/match-rows';
import { publish } from '#conformance/class/results/publish';
import { readWorksheet } from '#conformance/class/results/worksheet';
import { renderClassSummary } from '#reports/class/terminal';
import { say } from '#text/messages';
import { readZip, writeTree } from '../../support/archives.js';
import { classIn, judged, ROSTER, read, students } from '../../support/sample-class.js';

const REQUIRED = 'Grade,Maximum grade,Last modified (grade)';
const HEAD = `Identifier,Full name,${REQUIRED},Feedback comments`;
const [GRADE, COMMENT] = [2, 5];

/** `fill` takes a worksheet as lines or as rows of cells, and gives it back filled. */
async function desk(t, options = { only: students.slice(0, 1) }) {
  const root = t.testdir();
  const folder = await classIn(join(root, 'out'), options);
  const worksheet = join(root, 'sheet.csv');
  async function fill(rows, delimiter = ',') {
    writeFileSync(worksheet, typeof rows[0] === 'string' ? rows.join('\n') : stringify(rows));
    const published = await publish(folder, { worksheet }, 'en');
    return {
      ...published,
      rows: parse(read(folder, 'worksheet.csv'), { bom: true, delimiter }),
      remarks: published.report.remarks.map((remark) => say(remark, 'en')),
    };
  }
  return { folder, worksheet, fill };
}

/** The students of an input with these folders. */
async function studentsIn(t, folders) {
  const root = writeTree(t.testdir(), Object.fromEntries(folders.map((name) => [`${name}/a.txt`, ''])));
  const { submissions } = await openInput(root, { out: 'none', reservedNames: [] });
  return submissions.map(({ source: _, ...student }) => student);
}

/** For each submission, the numbers of the rows that get its grade. */
async function matched(t, folders, head, ...rows) {
  const all = await studentsIn(t, folders);
  const lines = [`${head},${REQUIRED}`, ...rows.map((row) => `Participant ${row},,10,-`)];
  const matches = matchRows(all, await readWorksheet(join(t.testdir({ s: lines.join('\n') }), 's')));
  return Object.fromEntries(
    all.map(({ id }) => [id, (matches.get(id) ?? []).map(({ number }) => number).join()]),
  );
}

const moodle = (...names) => names.map((name) => `${name}_assignsubmission_file`);

t.test('the worksheet keeps its language, its separator and all that is not ours', async (t) => {
  const sheet = [
    'Identificador;Nombre completo;Calificación;Calificación máxima;La calificación puede ser cambiada;Última modificación (calificación);Comentarios de retroalimentación',
    'Participante0;Ana Gil;;10,00;Sí;-;"Bien; ""sigue"" así"',
    'Participante 1;Íñigo;;10,00;Sí;-;',
    ';;;;;;',
    "Participante 2;Eva;4,00;10,00;Sí;'-;de antes",
    'Participante 9;Sin Entrega;;10,00;Sí;-',
  ];
  const { folder, worksheet, fill } = await desk(t, {});
  const { rows, remarks } = await fill(sheet, ';');
  const [head, ana, inigo, eva, absent, ...rest] = rows;
  t.equal(head.join(';'), sheet[0]);
  t.strictSame([ana[2], ana[6]], ['6', 'Bien; "sigue" así']);
  t.equal(inigo[2], '0');
  t.match(inigo[6], /^ruleta-bench: 0 sobre 100\./);
  t.strictSame(eva, ['Participante 2', 'Eva', '4,00', '10,00', 'Sí', "'-", 'de antes']);
  t.strictSame([absent.length, rest], [7, []]);
  t.match(remarks, [
    /worksheet: 2, scaled from 100/,
    /^Ana Gil: .* comment that is not from the bench/,
    /^Eva: the worksheet’s grade, 4,00, is not from the bench/,
    /Not found.*s4; s3/,
    /no submission.*Sin Entrega/,
    /grade of 0.*Íñigo/,
  ]);

  const filled = read(folder, 'worksheet.csv');
  t.strictSame((await fill([filled], ';')).remarks, remarks);
  t.equal(read(folder, 'worksheet.csv'), filled, 'filling it twice changes nothing');
  await t.rejects(
    publish(folder, { worksheet: join(folder.path, 'worksheet.csv') }, 'en'),
    /where the filled worksheet goes/,
  );
  t.match(say((await publish(folder, {}, 'en')).report.remarks[0], 'en'), /from an earlier run/);
  writeFileSync(worksheet, 'Identifier,Grade\nParticipant 0,');
  await t.rejects(publish(folder, { worksheet }, 'en'), /no column "Maximum grade"/);
});

t.test('80 of 80 is 8 of 10 until the points by hand are given', async (t) => {
  const { folder, fill } = await desk(t);
  await folder.save('s0', 'same', judged('pass', 'pass'));
  const sheet = [HEAD, 'Participant 0,Ana Gil,,10.00,-,'];
  const [, before] = (await fill(sheet)).rows;
  t.equal(before[GRADE], '8');
  t.match(
    before[COMMENT],
    /80 out of 100\..* the 20 points that the teacher gives by hand are not added yet/,
  );
  writeFileSync(join(folder.path, 'marks.csv'), 'Submission,quality\ns0,20');
  const [, after] = (await fill(sheet)).rows;
  t.equal(after[GRADE], '10');
  t.notMatch(after[COMMENT], 'not added');
});

t.test('a regrade replaces what the bench wrote, and nothing that the teacher did', async (t) => {
  const { folder, fill } = await desk(t);
  const [head, uploaded] = (await fill([HEAD, 'Participant 0,Ana Gil,,10.00,-,'])).rows;
  await folder.save('s0', 'other', judged('pass', 'pass'));
  const downloaded = (grade, comment) => [head, uploaded.with(GRADE, grade).with(COMMENT, comment)];

  const regraded = await fill(downloaded('6.00', uploaded[COMMENT]));
  const [, fresh] = regraded.rows;
  t.match(fresh, { [GRADE]: /^8$/, [COMMENT]: /^ruleta-bench: 80 out of 100(?!.*ruleta-bench)/ });
  t.match(
    renderClassSummary(regraded.report, { out: '', written: regraded.written, language: 'en' }),
    /download it again.*Ticking its box/,
  );

  const commented = await fill(downloaded('6.00', `<p>Before. ${uploaded[COMMENT]} After.</p>`));
  t.strictSame(commented.rows, downloaded('8', `<p>Before. ${fresh[COMMENT]} After.</p>`));
  t.match(read(folder, 'index.html'), 'Ana Gil: the worksheet has a comment');

  for (const typed of [downloaded('9.50', uploaded[COMMENT]), downloaded('6.00', ''), downloaded('0', '')]) {
    t.strictSame((await fill(typed)).rows, typed);
    t.match(read(folder, 'index.html'), `Ana Gil: the worksheet’s grade, ${typed[1][GRADE]}, is not`);
  }
  t.strictSame(
    Object.keys(await readZip(join(folder.path, 'feedback.zip'))),
    ['Ana Gil_0_assignsubmission_file/report.html'],
    'the student is not told another grade',
  );
});

t.test('with no column for comments it still knows its own grades', async (t) => {
  const { folder, fill } = await desk(t);
  const gradeFor = async (cell) =>
    (await fill([`Identifier,${REQUIRED}`, `Participant 0,${cell},10.00,-`])).rows[1][1];
  t.equal(await gradeFor(''), '6');
  await folder.save('s0', 'other', judged('pass', 'pass'));
  t.strictSame([await gradeFor('6.00'), await gradeFor('7.00')], ['8', '7.00']);
});

t.test('a comment stays text in Moodle', async (t) => {
  const { folder, fill } = await desk(t);
  const commenting = (text) =>
    writeFileSync(join(folder.path, 'marks.csv'), `Submission,solo,Comment\ns0,,${text}`);
  commenting('a<b> && $& \\n');
  const { rows } = await fill([HEAD, 'Participant 0,Ana Gil,,10.00,-,']);
  t.match(rows[1][COMMENT], /\. a&lt;b&gt; &amp;&amp; \$&amp; &#92;n$/);
  commenting('Mended');
  t.match((await fill(rows)).rows[1][COMMENT], /\d\. Mended$/);
});

t.test('worksheets in other languages, and on a scale', async (t) => {
  const { fill } = await desk(t, { only: students.slice(0, 2) });
  const sheets = {
    'No 12,50':
      'Nom complet;Qualificació;Qualificació màxima;La qualificació es pot canviar;Darrera modificació (tramesa);Darrera modificació (qualificació);Comentaris de retroacció',
    'Non 12,50':
      'Nome completo;Cualificación;Cualificación máxima;A cualificación pode cambiarse;Última modificación (entrega);Última modificación (cualificación);Comentarios',
    'Não 12,50':
      'Nome completo;Nota;Nota máxima;Nota pode ser alterada;Última modificação (envio);Última modificação (nota);Comentários de feedback',
    'No 12.50':
      'Nombre completo;Calificación;Calificación máxima;La calificación puede cambiarse;Última modificación (envío);Última modificación (calif.);Comentarios de retroalimentación',
  };
  for (const [words, head] of Object.entries(sheets)) {
    const [no, maximum] = words.split(' ');
    const lines = [
      `Participante 0;Ana Gil;;${maximum};Si;-;-;`,
      `Participante 1;Íñigo;;${maximum};${no};-;-;`,
    ];
    const [, open, locked] = (await fill([`Identificador;${head}`, ...lines], ';')).rows;
    t.equal(open[GRADE], `7${maximum[2]}5`);
    t.match(open.at(-1), /^ruleta-bench: 60 sobre 100/);
    t.equal(locked.join(';'), lines[1]);
  }
  await t.rejects(
    fill(['Identifier,Grade,Scale,Last modified (grade)', 'Participant 0,,"Fail\nPass",-']),
    /graded on a scale/,
  );
});

t.test('a team’s grade goes to its members, and to nobody else', async (t) => {
  const roster = { ...ROSTER, students: await studentsIn(t, moodle('Equipo Azul_7', 'Grupo por defecto')) };
  const { folder, fill } = await desk(t, { roster, only: roster.students });
  const teams = { 7: 'Equipo Rojo', 8: 'Equipo_Azul', 9: 'Equipo_Azul', 10: 'Grupo por defecto' };
  const { rows, remarks } = await fill([
    `Identifier,Group,${REQUIRED}`,
    ...Object.entries(teams).map(([number, team]) => `Participante ${number},${team},,10,-`),
  ]);
  t.strictSame(
    rows.slice(1).map((row) => row[GRADE]),
    ['', '8', '8', '8'],
  );
  t.strictSame(Object.keys(await readZip(join(folder.path, 'feedback.zip'))), [
    'Equipo Azul_7_assignsubmission_file/report.html',
    'Equipo Azul_7_assignsubmission_file/grade.txt',
  ]);
  t.match(remarks.at(-1), /Not in feedback\.zip.*Grupo por defecto/);
});

t.test('a number alone gives nobody a grade', async (t) => {
  const [named, teamed] = ['Identifier,Full name', 'Identifier,Full name,Group'];
  t.strictSame(await matched(t, moodle('Azul_7'), named, '7,Ana Gil'), { Azul_7: '' });
  t.strictSame(await matched(t, moodle('Azul_7'), 'Identifier,Group', '7,Rojo'), { Azul_7: '' });
  t.strictSame(await matched(t, moodle('Azul_7', 'Azul_8'), teamed, '7,Ana,Azul'), {
    Azul_7: '',
    Azul_8: '',
  });
  t.strictSame(await matched(t, moodle('Participant_7'), named, '7,Ana Gil'), { Participant_7: '7' });
  t.strictSame(
    await matched(t, moodle('Azul-Ana Gil_7'), teamed, '7,Ana Gil,Azul', '8,Eva,Azul'),
    { 'Azul-Ana Gil_7': '7' },
    'before 4.1 each member has a folder',
  );
});

t.test('with no numbers, the nearest name wins, and a tie gives no grade', async (t) => {
  const among = (...folders) => matched(t, folders, 'Identifier,Full name', '1,Ana Gil Paz', '2,Ana Paz Gil');
  t.strictSame(await among('Ana Gil Paz', 'Ana Paz Gil'), { 'Ana Gil Paz': '1', 'Ana Paz Gil': '2' });
  t.strictSame(await among('GilPaz_Ana_P2', 'PAZ GIL, Ana'), { GilPaz_Ana_P2: '1', 'PAZ GIL, Ana': '2' });
  t.strictSame(await among('Ana Gil Paz', 'GilPaz_Ana'), { 'Ana Gil Paz': '1', GilPaz_Ana: '' });
  t.strictSame(await among('GilPaz_Ana_v1', 'GilPaz_Ana_v2'), { GilPaz_Ana_v1: '', GilPaz_Ana_v2: '' });
  const pair = await studentsIn(t, moodle('Ana Gil Paz_1', 'Ana Paz Gil_2'));
  t.equal(studentCalled('Ana Paz Gil', pair).participant, '2', 'so too in marks and overrides');
});

t.test('the names in feedback.zip are those that Moodle reads', async (t) => {
  const downloaded = [
    'A_1_assignsubmission_file',
    'B_2_assignsubmission_file_',
    '~C_c_3_assignsubmission_file',
  ];
  const all = await studentsIn(t, downloaded);
  const flat = { name: 'D', participant: '4', feedbackPrefix: 'D_4_assignsubmission_file_' };
  t.strictSame(
    [...all, flat].map((student) => prefixFor(student)),
    [
      'A_1_assignsubmission_file/',
      'B_2_assignsubmission_file_/',
      'C c_3_assignsubmission_file/',
      'D_4_assignsubmission_file_',
    ],
  );
  const unnumbered = { id: 'e', name: 'e', participant: null, feedbackPrefix: null };
  const inTeam = (team) => prefixFor(unnumbered, new Map([['e', [{ number: '5', name: 'E', team }]]]));
  t.equal(inTeam(''), 'E_5_assignsubmission_file/');
  t.equal(inTeam('Azul'), undefined, 'Moodle would take a member’s number for a group’s');
});
