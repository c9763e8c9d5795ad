import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import t from 'tap';
import { keepHandedIn } from '#conformance/class/results/handed-in';
import { publish } from '#conformance/class/results/publish';
import { HAND_CHECKS } from '#conformance/games/ruleta/hand-checks';
import { renderClassPage } from '#reports/class/page';
import { renderHtml } from '#reports/html';
import { storedChecks } from '#reports/marking/checks';
import { readZip, writeTree } from '../support/archives.js';
import { CHROMIUM, launchChromium } from '../support/chromium.js';
import { classIn, PARTS, ROSTER, read, totals } from '../support/sample-class.js';
import { hostileWork, TIDY_WORK } from '../support/sample-work.js';
import { sampleRecord } from './sample-record.js';

const ELSEWHERE = 'http://127.0.0.1:9/';

t.test('the class page shows crashes and appeals, and a report splits a failure’s cost', async (t) => {
  const { report } = await publish(await classIn(t.testdir()), {}, 'en');
  const [before, after] = [40, 60].map((points) => ({ points, unjudged: 0 }));
  const change = (kind) => ({ kind, what: { en: `A ${kind}.`, es: '' }, why: '<why>', before, after });
  const pageOf = (altered) =>
    renderClassPage({ ...report, studentGrades: [{ ...report.studentGrades[1], ...altered }] }, 'en');
  t.match(pageOf({ deaths: 0 }), '<span class="badge pass">Judged');
  t.match(pageOf({ deaths: 2 }), '<span class="badge fail">Crashed 2 times');
  t.match(
    pageOf({ changes: [change('verdict'), change('late')] }),
    /badge warn">appeal.*badge warn">late.*A verdict\. Reason: &lt;why.*40 → 60.*A late\./s,
  );
  t.match(renderHtml(sampleRecord(), 'en'), 'Its own failure: 9.37 points. What it blocks: 16.87 points.');
});

t.test('notes of one kind share a line, and the matrix comes before the figures', async (t) => {
  const { report } = await publish(await classIn(t.testdir()), {}, 'en');
  const texts = { also: { en: 'Also {file}.', es: '' } };
  const studentGrades = report.studentGrades.map((grade, file) => ({
    ...grade,
    texts,
    outcome: { ...grade.outcome, notes: [{ key: 'also', params: { file } }] },
  }));
  t.match(
    renderClassPage({ ...report, studentGrades }, 'en'),
    /Also 0\. <strong>And 4 more like it.*Also 4\..*<\/details>.*id="matrix".*id="spread".*id="grades"/s,
  );
});

t.test('a starter’s file is known under any name, also once the starter is gone', async (t) => {
  const root = writeTree(t.testdir(), { 'starter/Base.java': 'class Base {\n  void abrir() {}\n}\n' });
  const folder = await classIn(join(root, 'out'), {
    roster: { ...ROSTER, checks: storedChecks(HAND_CHECKS) },
  });
  const work = {
    'src/Red.java': 'class Base {\r\n\tvoid abrir() {}\r\n}',
    'Base.java': 'class Base { void abrir() { jugar(); } }',
  };
  await keepHandedIn(
    folder,
    's0',
    [],
    new Map(Object.entries(work).map(([path, code]) => [path, Buffer.from(code)])),
  );
  const starter = join(root, 'starter');
  const counted = async (files) => {
    await publish(folder, files, 'en');
    return /\d files?, \d lines?/.exec(read(folder, 'marking.html'))[0];
  };
  t.equal(await counted({}), '2 files, 4 lines');
  t.equal(await counted({ starter }), '1 file, 1 line');
  rmSync(starter, { recursive: true });
  t.equal(await counted({ starter }), '1 file, 1 line');
});

t.test('marking in a browser', { skip: !CHROMIUM && 'there is no chromium on the PATH' }, async (t) => {
  const root = t.testdir();
  const browser = await launchChromium();
  t.teardown(() => browser.close());
  const context = await browser.newContext();
  const complaints = [];
  context.on('console', (message) => complaints.push(message.text()));
  context.on('weberror', (error) => complaints.push(error.error().message));
  context.on(
    'request',
    (request) => /^(?:file|data|blob):/.test(request.url()) || complaints.push(request.url()),
  );
  // No test can work the browser's own dialog, so it stands in: for Firefox's lack of one, or with the real file.
  let picked;
  await context.exposeFunction('readPicked', () => [
    [...readFileSync(picked)],
    statSync(picked).mtimeMs,
    basename(picked),
  ]);
  await context.exposeFunction('writePicked', (bytes) => writeFileSync(picked, Buffer.from(bytes)));
  const actAsFirefox = () => page.evaluate('window.showOpenFilePicker = undefined');
  await context.addInitScript(() => {
    const getFile = async () => {
      const [bytes, lastModified, name] = await window.readPicked();
      return new File([new Uint8Array(bytes)], name, { lastModified });
    };
    const bytes = [];
    const sink = { write: (chunk) => bytes.push(...chunk), close: () => window.writePicked(bytes.splice(0)) };
    window.showOpenFilePicker = async () => [
      { getFile, createWritable: async () => new WritableStream(sink) },
    ];
  });

  let page;
  async function show(folder, file = 'marking.html') {
    await page?.close();
    page = await context.newPage();
    // Before the page loads, since listening for it takes a moment to begin.
    page.on('filechooser', (chooser) => chooser.setFiles(picked));
    picked = join(folder.path, 'marks.csv');
    await page.goto(pathToFileURL(join(folder.path, file)).href);
  }
  async function newClass(name, language = 'en') {
    const folder = await classIn(join(root, name));
    await publish(folder, {}, language);
    return folder;
  }
  const box = (name) => page.locator(`article:visible [name="${name}"]`);
  const viewer = () => page.frameLocator('iframe');
  async function save(outcome) {
    await page.click('#save');
    await page.locator('#told', { hasText: outcome }).waitFor();
  }

  await t.test(
    'the files, the evidence and the way from the matrix; nothing of a student’s runs',
    async (t) => {
      const folder = await classIn(join(root, 'files'), {
        roster: { ...ROSTER, checks: storedChecks(HAND_CHECKS) },
      });
      for (const [id, work] of Object.entries({ s0: TIDY_WORK, s4: hostileWork(ELSEWHERE) })) {
        const files = new Map(Object.entries(work).map(([path, content]) => [path, Buffer.from(content)]));
        await keepHandedIn(folder, id, [{ path: '<i>.zip' }], files);
      }
      await publish(folder, {}, 'es');
      await show(folder, 'index.html');
      await page.locator('.matrix tr', { hasText: 'Ana Gil' }).locator('.fail a').click();
      t.match(await viewer().locator('.cause > :target').innerText(), /El servidor debe .*\s+group\.a/);
      t.equal(await page.locator('article:visible h1').innerText(), 'Ana Gil');
      t.match(await page.locator('#back').getAttribute('href'), /index\.html#matrix$/);

      await page.locator('article:visible li', { hasText: 'Hilos' }).locator('a').click();
      t.match(await viewer().locator('.lines :target').innerText(), 'new Thread(() -> {');
      await viewer().locator('nav a', { hasText: 'LEEME.md' }).click();
      t.equal(await viewer().locator('section:visible h3').innerText(), 'Compilación');

      await page.click('#previous');
      const links = viewer().locator('nav a');
      await viewer().locator('nav a', { hasText: 'falso.pdf' }).waitFor();
      for (const link of await links.all()) await link.dispatchEvent('click');
      const addresses = await viewer()
        .locator('[href], [src]')
        .evaluateAll((all) => all.map((each) => each.getAttribute('href') ?? each.getAttribute('src')));
      t.same(
        addresses.filter((address) => !/^(?:#f\d+|\.\/f\d+\.png)$/.test(address)),
        [],
      );
      t.equal(await viewer().locator('script, svg, iframe, meta[http-equiv="refresh"]').count(), 0);
      t.match(await viewer().locator('main').textContent(), /<script>console.*\\u\{202E\}/s);
      const feedback = Object.values(await readZip(join(folder.path, 'feedback.zip'))).join();
      t.notMatch(feedback, /marking\.html|index\.html|review\/|atenderCliente/);
    },
  );

  await t.test('typed marks outlive the tab, and are saved around all that the file held', async (t) => {
    const folder = await classIn(join(root, 'typed'));
    const theirs = 'Notas de 2.º\r\nEntrega;Mío;quality (0-20)\r\ns2;"año; ""x""";4\r\ns0;ver;\r\n';
    writeFileSync(join(folder.path, 'marks.csv'), theirs, 'latin1');
    await publish(folder, {}, 'es');
    await show(folder, 'marking.html');
    await page.click('#next');
    await page.keyboard.type('17.5\n=Bien; "muy" bien\n');
    t.equal(await box('quality').inputValue(), '4', 'Enter went on to the next student');
    await show(folder);
    t.match(
      await page.innerText('header'),
      /Corregidas: 1 de 5\s+Sin guardar: 1/,
      'Eva still has points unjudged',
    );
    await save('Guardado');
    await page.click('#next');
    await page.keyboard.type('21\n');
    await save('de 0 a 20');
    await box('quality').fill('2');
    await page.click('#next');
    await page.locator('#unsaved').waitFor({ state: 'hidden' });
    t.match(
      read(folder, 'marks.csv'),
      /^\ufeffNotas de 2\.º\r\n.*\r\ns2;"año; ""x""";4;;;\r\ns0;ver;"17,5";/,
    );
    const published = await publish(folder, {}, 'es');
    t.match(totals(published), { s0: 77.5, s1: 2 });
    t.equal(published.report.studentGrades[1].comment, '=Bien; "muy" bien');
  });

  await t.test(
    'a file that has changed is not replaced, and a clash is the teacher’s to settle',
    async (t) => {
      const folder = await newClass('changed');
      await show(folder);
      await box('quality').fill('7');
      await box('comment').fill('mine');
      await page.keyboard.type('\n9');
      const edited = read(folder, 'marks.csv').replace('s4,', 's4,3');
      writeFileSync(picked, edited);
      await save('has changed');
      t.equal(read(folder, 'marks.csv'), edited);
      const older = page;
      page = undefined;
      await publish(folder, {}, 'en');
      await show(folder);
      await save('choose which value');
      t.equal(await box('quality').inputValue(), '3');
      await page.getByRole('button', { name: 'Discard it' }).click();
      await save('Saved');
      t.match(read(folder, 'marks.csv'), /s4,3,,,mine\r\ns0,9,/);
      await older.click('#save');
      await older.locator('#told', { hasText: 'newer page' }).waitFor();
      await older.close();
    },
  );

  await t.test('the total follows the typing, and a grade that stays blank is not marked', async (t) => {
    await show(await newClass('totals'));
    const state = async () => [
      await page.innerText('article:visible output'),
      await page.innerText('#progress'),
    ];
    await box('quality').fill('7');
    t.match(await state(), ['Total: 7 out of 100', '0 of 5'], 'it did not build');
    await box('solo').fill('30');
    await box('group').fill('0');
    t.match(await state(), ['Total: 37 out of 100', '1 of 5']);
    await page.click('#next');
    await box('quality').fill('12,5');
    t.match(await state(), ['Total: 72.5 out of 100', '2 of 5'], 'with the bench’s points');
  });

  await t.test('the wrong file is named, and left alone', async (t) => {
    const folder = await newClass('wrong');
    await show(folder);
    const before = read(folder, 'grades.csv');
    picked = join(folder.path, 'grades.csv');
    await page.keyboard.type('5');
    await save('you chose grades.csv');
    t.equal(read(folder, 'grades.csv'), before);
  });

  await t.test('points typed under another weight wait for the teacher', async (t) => {
    const folder = await newClass('weights');
    await show(folder);
    await page.keyboard.type('20');
    const parts = PARTS.map((part) => (part.byHand ? { ...part, outOf: 25 } : part));
    await publish(await classIn(folder.path, { roster: { ...ROSTER, parts } }), {}, 'en');
    await show(folder);
    t.equal(await box('quality').inputValue(), '');
    t.match(await page.innerText('article:visible .field .notice'), 'You had typed 20, out of 20.');
  });

  await t.test('two classes of the same students never mix', async (t) => {
    const [one, other] = [await newClass('one'), await newClass('other')];
    await show(one);
    await page.keyboard.type('5');
    picked = join(other.path, 'marks.csv');
    utimesSync(picked, 0, 0);
    const asked = new Promise((resolve) =>
      page.once('dialog', (dialog) => dialog.dismiss().then(() => resolve(dialog.message()))),
    );
    await page.click('#save');
    t.match(await asked, 'Is it this class’s?');
    rmSync(one.path, { recursive: true });
    for (const folder of [other, await newClass('one')]) {
      await show(folder);
      t.equal(await box('quality').inputValue(), '');
      t.notMatch(read(folder, 'marks.csv'), 's4,5');
    }
  });

  await t.test(
    'a browser that writes no files downloads it, and the marks wait until it is in place',
    async (t) => {
      const folder = await newClass('download');
      await show(folder);
      await actAsFirefox();
      await page.keyboard.type('12,5');
      const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
      t.equal(download.suggestedFilename(), 'marks.csv');
      const saved = readFileSync(await download.path(), 'utf8');
      t.equal(saved, read(folder, 'marks.csv').replace('s4,', 's4,12.5'));
      for (const isUnsaved of [true, false]) {
        await publish(folder, {}, 'en');
        await show(folder);
        t.same([await box('quality').inputValue(), await page.isVisible('#unsaved')], ['12.5', isUnsaved]);
        writeFileSync(picked, saved);
      }
    },
  );

  t.same(complaints, []);
});
