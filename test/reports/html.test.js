import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import t from 'tap';
import { deathCases } from '#conformance/engine/deaths';
import { renderHtml } from '#reports/html';
import { CHROMIUM, launchChromium } from '../support/chromium.js';
import { judged } from '../support/sample-class.js';
import {
  MARKUP,
  partialRecord,
  recordSaying,
  sampleFuzz,
  sampleLoad,
  unreachableRecord,
} from './awkward-records.js';
import { sampleCase, sampleRecord } from './sample-record.js';

const measuredRecord = () => sampleRecord({ fuzz: sampleFuzz(), load: sampleLoad() });

t.test('a flood does not make a huge page', async (t) => {
  const events = Array.from({ length: 2000 }, (_, n) => [`client ${n % 60}`, 'received', 'x'.repeat(5000)]);
  const html = renderHtml(
    sampleRecord({ cases: [sampleCase('group.turn/flood', 'fail', {}, events)] }),
    'en',
  );
  t.ok(html.length < 500_000);
  t.match(html, /steps left out: 1850/);
});

t.test('a crash that is gone counts as fixed, and a new one as broken', async (t) => {
  const [death] = deathCases([
    { kind: 'died', repeatable: true, during: 'login.user/a', evidence: [], situation: 'user' },
  ]);
  const crash = { ...sampleCase(death.id, 'fail'), expected: death.expected };
  const crashed = sampleRecord({ cases: [sampleCase('login.user/a', 'inconclusive'), crash] });
  const mended = sampleRecord({ cases: [sampleCase('login.user/a', 'pass')] });
  t.match(renderHtml(mended, 'en', { earlier: crashed }), 'Cases fixed: 1. Broken: 0.');
  t.match(renderHtml(crashed, 'en', { earlier: mended }), 'Cases fixed: 0. Broken: 1.');
});

t.test('in a browser', { skip: !CHROMIUM && 'there is no chromium on the PATH' }, async (t) => {
  const file = join(t.testdir(), 'report.html');
  const browser = await launchChromium();
  t.teardown(() => browser.close());
  const page = await browser.newPage();
  const [requests, complaints] = [new Set(), []];
  page.on('request', (request) => requests.add(request.url()));
  page.on('console', (message) => complaints.push(message.text()));

  async function show(record, language = 'en', options = {}) {
    writeFileSync(file, renderHtml(record, language, options));
    await page.goto(pathToFileURL(file).href);
  }
  const shown = (selector) => page.locator(selector).first().innerText();
  const unfoldAll = () =>
    page.$$eval('details', (all) => {
      for (const details of all) details.open = true;
    });

  await t.test('the grade, the fixes and the evidence are in sight', async (t) => {
    const record = sampleRecord();
    await show(record, 'en', { student: 'Student 12' });
    t.equal(await page.title(), 'Student 12');
    t.match(await shown('.grade'), `Grade: ${record.grade.points} to`);
    t.same(await page.locator('.fixes .id').allInnerTexts(), ['reply.wording', 'server.survives']);
    t.match(await shown('#failures'), 'Contraseña inv\\xE1lida\\r\\n\\0{×216}');
    t.match(await shown('#deaths'), 'NullPointerException');
    t.match(await shown('#by-hand'), 'The server uses threads');
    t.match(await shown('#clauses'), /test error\s+The server must .*\s+login.user/);
    t.equal(await page.locator('details.case').count(), record.cases.length, 'each case, once');

    const columns = await page.$eval('#cause-1 table', (table) =>
      [...table.tBodies[0].rows].map((row) => {
        const cell = [...row.cells].findLast(({ textContent }) => textContent);
        return table.tHead.rows[0].cells[cell.cellIndex].textContent;
      }),
    );
    t.same(columns, ['Client luis', 'Client luis', 'Client ana', 'Client eva']);
  });

  await t.test('titles come before ids, and columns carry their accounts', async (t) => {
    const events = [
      ['A', 'sent', 'USUARIO ppqa\n'],
      ['B', 'sent', '\0\x1bREGISTRO -u ppqb -p secreto1'],
      ['C', 'sent', 'SALIR\n'],
    ];
    const dialect = { commands: { user: 'USUARIO {user}', register: 'REGISTRO -u {user} -p {password}' } };
    await show(
      { ...sampleRecord({ cases: [sampleCase('group.turn/x', 'fail', {}, events)] }), dialect },
      'es',
    );
    t.match(await shown('#evidence-group\\.turn'), /^El servidor debe .*\s+group\.turn/);
    t.same(await page.locator('#cause-1 th').allInnerTexts(), [
      'ms',
      'Cliente A (ppqa)',
      'Cliente B (ppqb)',
      'Cliente C',
    ]);
  });

  await t.test('a load report draws the ceiling, and who was refused', async (t) => {
    const drawn = async (ceiling) => {
      const record = sampleRecord({ load: { ...sampleLoad(), ceiling } });
      await show({ ...record, policy: { figures: { ceiling: 50 } } });
      const count = (selector) => page.locator(`.places ${selector}`).count();
      const label = await page.locator('text.limit').textContent();
      return [await count('i.pass'), await count('i.fail'), await count('.badge.pass'), label];
    };
    t.same(await drawn({ served: 50, reached: true }), [50, 0, 1, 'Ceiling: 50  ✕ client 51 refused']);
    t.same(await drawn({ served: 40, reached: true }), [40, 0, 0, 'Ceiling: 40  ✕ client 41 refused']);
    t.same(await drawn({ served: 53, reached: false }), [50, 3, 0, 'Ceiling asked for: 50']);
  });

  await t.test('a comparison starts with what broke and what was fixed, with their points', async (t) => {
    const [earlier, later] = [judged('fail', 'pass').record, judged('pass', 'fail').record];
    await show(later, 'en', { earlier });
    t.same(await page.locator('#changes .badge').allInnerTexts(), [
      'Broken: 1 (−20 points)',
      '−20 points',
      'Fixed: 1 (+60 points)',
      '+60 points',
    ]);
  });

  await t.test('every link leads somewhere, and opens the clause that hides it', async (t) => {
    await show(sampleRecord(), 'es', { earlier: partialRecord() });
    t.same(
      await page.$$eval('a', (all) =>
        all.map(({ hash }) => hash).filter((hash) => !document.querySelector(hash)),
      ),
      [],
    );
    await page.click('#inconclusive a');
    await page.waitForSelector('.case:target');
    t.match(await shown('.case:target'), 'group.points/total');
  });

  await t.test('fuzz scripts are shown, the charts are to scale, and silence is a gap', async (t) => {
    await show(measuredRecord());
    t.match(await shown('#fuzz'), 'A: CONSONANTE ñ');
    const paths = await page.$$eval('.chart path', (all) => all.map((path) => path.getAttribute('d')));
    t.equal(paths[1], 'M0.00 95.00h0L32.05 87.50M96.15 75.00h0M100.00 75.00h0');
    t.equal(paths[0], 'M0.00 83.33h0L32.05 66.67L64.10 50.00L96.15 33.33M100.00 33.33h0');
    t.match(
      await shown('#load'),
      /Ceiling found: 40.*generator was the bottleneck.*Individual games\s+40\s+300\s+10\s+10\s+0\s+4\s+1/s,
    );
    t.match(await shown('#cause-1 .proof'), /Round 3\s+1.\s+VOCAL.*played: a hit/s);
    t.equal(
      (await page.locator('.chart').first().locator('text:not(.limit)').allTextContents()).join(),
      '1,2,0,20,40,60,0 s,1 s,2 s,3 s',
    );
  });

  await t.test('a run with no grade shows no points', async (t) => {
    for (const record of [partialRecord(), measuredRecord(), unreachableRecord()]) {
      await show(record);
      await unfoldAll();
      t.match(await shown('.grade'), /^No grade/);
      t.notMatch(await shown('main'), /\d points|out of \d|\d \/ \d/i);
    }
    t.match(await shown('.notice'), 'Nothing listens.');
  });

  await t.test('text stays text', async (t) => {
    const elementsFor = async (text, measured) => {
      await show(recordSaying(text, measured), 'en', { student: text, earlier: recordSaying(text) });
      // `i` marks an invisible byte.
      return page.$$eval('*:not(i)', (all) =>
        all.map((element) => [element.tagName, ...element.getAttributeNames()].join()),
      );
    };
    for (const measured of [false, true]) {
      const harmless = await elementsFor('x', measured);
      t.same(await elementsFor(MARKUP.join(''), measured), harmless);
    }
    t.match(await shown('h1'), '<script>alert(1)</script><img src=x');
  });

  await t.test('it prints the failures, and not the controls', async (t) => {
    await show(sampleRecord());
    await page.emulateMedia({ media: 'print' });
    const printed = await shown('main');
    for (const wanted of ['VOCAL a', 'group.turn/consonant', 'It blocks 2 cases', 'accept a known name'])
      t.match(printed, wanted);
    t.notMatch(printed, /The whole conversation|Open a clause/);
    await page.emulateMedia({ media: 'screen' });
  });

  await t.test('nothing is wider than a phone', async (t) => {
    await page.setViewportSize({ width: 340, height: 700 });
    for (const record of [
      recordSaying('x'.repeat(300)),
      recordSaying('x'.repeat(300), true),
      sampleRecord(),
    ]) {
      await show(record, 'es');
      await unfoldAll();
      t.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
    }
    t.ok(await page.$eval('.criteria .scroll', (table) => table.scrollWidth <= table.clientWidth));
    t.match(await shown('#cause-1 table'), /luis envía\s+VOCAL a/, 'each step names its client');
  });

  t.same([[...requests], complaints], [[pathToFileURL(file).href], []], 'it asks for no other file');
});
