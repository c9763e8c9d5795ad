import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import t from 'tap';
import { publish } from '#conformance/class/results/publish';
import { checkCompared, publishSimilarity } from '#conformance/class/similarity/publish';
import { say } from '#text/messages';
import { sampleCase } from '../../reports/sample-record.js';
import { disguised } from '../../submissions/disguises.js';
import { invented } from '../../submissions/invented.js';
import { moodleZip, readZip, writeTree } from '../../support/archives.js';
import { CHROMIUM, launchChromium } from '../../support/chromium.js';
import { comparedClass } from '../../support/compared-class.js';
import { HOSTILE, judged, read } from '../../support/sample-class.js';

const work = (seed, functions) => ({ 'Servidor.java': invented(seed, functions) });
const COPIED = { Ana: { files: work(1) }, Eva: { files: work(2) }, Luis: { files: disguised(work(1)) } };
const rowsOf = (folder) =>
  read(folder, 'similarity.csv')
    .trim()
    .split('\r\n')
    .map((row) => row.split(','));
const alike = (folder) =>
  rowsOf(folder)
    .filter((row) => row[2] > 0.5)
    .map(([a, b]) => `${a}+${b}`);
const remarksOf = ({ remarks }) => remarks.map((remark) => say(remark, 'en')).join('\n');

t.test('the table is sorted, and nothing of it reaches a grade or a student', async (t) => {
  const root = t.testdir();
  const { record } = judged('pass', 'fail');
  const classOf = (name, files) =>
    comparedClass(join(root, name), {
      Ana: { files: work(1), record },
      Eva: { files: work(2), record },
      Luis: { files, record },
    });
  const [copied, honest] = [await classOf('copied', COPIED.Luis.files), await classOf('honest', work(3))];
  t.match(remarksOf((await publish(copied, {}, 'en')).report), '1 pair of submissions is alike');
  t.notMatch(remarksOf((await publish(honest, {}, 'en')).report), 'alike');
  const [head, ...rows] = rowsOf(copied);
  t.same([head, rows.length, alike(copied)], [['a', 'b', 'similarity'], 3, ['Ana+Luis']]);
  t.same(
    rows,
    rows.toSorted((x, y) => y[2] - x[2]),
  );
  t.equal(read(copied, 'grades.csv'), read(honest, 'grades.csv'));
  t.same(await readZip(join(copied.path, 'feedback.zip')), await readZip(join(honest.path, 'feedback.zip')));
});

t.test('work is done again only when something has changed', async (t) => {
  const root = t.testdir();
  const folder = await comparedClass(join(root, 'grades'), COPIED);
  const starter = writeTree(join(root, 'starter'), work(9));
  const run = async (options) => ({
    ...(await publishSimilarity(folder, options, 'en')),
    file: statSync(join(folder.path, 'similarity.csv')).ino,
  });
  const first = await run({ starter });
  t.same(await run({ starter }), first);
  writeTree(starter, { 'Otro.java': invented(1) });
  t.same([(await run({ starter })).remarks, alike(folder)], [[], []]);
  rmSync(starter, { recursive: true });
  t.match(remarksOf(await run({ starter })), /not worked out again. --starter: there is no file/);
  await run({});
  await comparedClass(folder.path, { ...COPIED, Eva: { files: work(1) } });
  await run({});
  t.equal(alike(folder).length, 3);
});

t.test('teams come from the worksheet, and outlast it', async (t) => {
  const folder = await comparedClass(t.testdir(), COPIED);
  const inTeam = (team) => new Map(['Ana', 'Luis'].map((id) => [id, [{ team }]]));
  for (const [matches, language, expected] of [
    [inTeam('Grupo por defecto'), 'en', true],
    [inTeam('Equipo 1'), 'en', false],
    [undefined, 'es', false],
  ]) {
    await publishSimilarity(folder, { matches }, language);
    t.equal(/Ana.Luis/.test(read(folder, 'similarity.csv')), expected);
  }
});

t.test('past years come in any form', async (t) => {
  const root = t.testdir();
  const past = join(root, 'past');
  writeTree(past, { '2023/Pau/src/A.java': invented(2), '2023/Sol/A.java': invented(8) });
  writeFileSync(
    join(past, 'moodle.zip'),
    await moodleZip({ Mar: disguised(work(2)), Roto: Buffer.from('PK') }),
  );
  await comparedClass(join(past, 'results'), { Noa: { files: work(2) } });
  const folder = await comparedClass(join(past, 'now'), { Eva: COPIED.Eva });
  const each = { 2023: 'Eva+2023/Pau', 'moodle.zip': 'Eva+moodle/Mar_101', results: 'Eva+results/Noa' };
  for (const [name, expected] of [...Object.entries(each), ['.', Object.values(each)]]) {
    await publishSimilarity(folder, { earlier: join(past, name) }, 'en');
    t.same(alike(folder).sort(), [expected].flat(), name);
  }
  mkdirSync(join(root, 'empty'));
  for (const [paths, error] of [
    [{ earlier: join(root, 'none') }, /--earlier: there is no file/],
    [{ earlier: folder.path }, /this very class/],
    [{ earlier: join(root, 'empty') }, /no submissions/],
    [{ earlier: join(folder.path, 'similarity.csv') }, /neither a folder/],
    [{ starter: join(root, 'empty') }, /holds no source/],
  ])
    await t.rejects(checkCompared(paths, folder.path), error);
});

t.test('servers with no code are paired by what only they say', async (t) => {
  const ODD = [
    'Nombre pillado, prueba otro',
    'Quieto que no toca',
    'No hay tu tía',
    'Menuda racha llevas amigo',
  ];
  const server = (user, sentences, verdict) => {
    const events = ['Esto lo dicen todos', ...sentences].flatMap((sentence) => [
      ['A', 'sent', `USUARIO ${user}\n`],
      ['A', 'received', `+Ok. ${sentence}\nel --e la si--e la consi--e\n`],
    ]);
    return {
      record: { ...judged('pass', 'pass').record, cases: [sampleCase('solo.a/x', verdict, {}, events)] },
    };
  };
  const folder = await comparedClass(t.testdir(), {
    Ana: server('pepito', [...ODD, 'Van 12 puntos para pepito'], 'fail'),
    Luis: server('juanito', [...ODD, 'Van 350 puntos para juanito'], 'fail'),
    Eva: server('pepito', ['Una frase muy natural'], 'pass'),
    Mar: server('pepito', ['Una frase muy natural'], 'pass'),
  });
  t.match(remarksOf(await publishSimilarity(folder, {}, 'en')), '1 pair');
  t.match(read(folder, 'similarity.html'), /id="wired".*Ana · Luis/);
  const page = read(folder, 'similarity/pair-1.html');
  t.match(page, /Rare wording: 5<.*No hay tu tía.*2 of 4.*Van … puntos para ….*Rare faults: 1<.*solo.a\/x/);
  t.notMatch(page, /lo dicen todos|consi--e/);
});

t.test('a page is bounded, however much matches', async (t) => {
  const files = { 'Largo.java': invented(1, 200), 'Ancho.java': invented(2, 20).replaceAll('\n', ' ') };
  const folder = await comparedClass(t.testdir(), { Ana: { files }, Luis: { files } });
  await publishSimilarity(folder, {}, 'en');
  t.match(read(folder, 'similarity/pair-1.html'), 'More code matches than fits');
  t.ok(readFileSync(join(folder.path, 'similarity/pair-1.html')).length < 500_000);
  await publishSimilarity(await comparedClass(folder.path, { Ana: { files } }), {}, 'en');
  t.same(readdirSync(join(folder.path, 'similarity')), ['state.json'], 'and goes with its pair');
});

t.test(
  'in a browser, lines face their copies and code stays text',
  { skip: !CHROMIUM && 'no Chromium' },
  async (t) => {
    const code = invented(1).replace(
      'int turno) {',
      'int turno) { // </div><img src=x><script>document.title = 1</script>',
    );
    const folder = await comparedClass(t.testdir(), {
      [HOSTILE]: { files: { '<img src=x>.java': code } },
      Luis: { files: { 'B.java': `\n\n\n${code.replaceAll('{\n', '\n{\n')}` } },
    });
    const browser = await launchChromium();
    t.teardown(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 380, height: 800 } });
    for (const [language, heading] of [
      ['en', 'Matching code'],
      ['es', 'Código que coincide'],
    ]) {
      await publishSimilarity(folder, {}, language);
      await page.goto(pathToFileURL(join(folder.path, 'similarity.html')).href);
      await page.click('#alike a');
      t.equal(await page.textContent('#code h2'), heading);
      t.equal(await page.locator('img, script').count(), 0);
      t.match(await page.textContent('.passage'), '<script>document.title');
      const rows = await page.$$eval('.passage tbody tr', (all) =>
        all.map((row) => [...row.cells].map((cell) => cell.textContent.replace(/\s/g, ''))),
      );
      t.ok(rows.length > 40);
      t.same(
        rows.slice(0, -1).filter(([left, right]) => left !== right),
        [],
      );
      t.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
      await page.click('main > p > a');
      t.match(page.url(), /similarity\.html$/);
    }
  },
);
