import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import t from 'tap';
import { rescore } from '#conformance/engine/rescore';
import { renderGradescope } from '#reports/gradescope';
import { renderHtml } from '#reports/html';
import { renderJson } from '#reports/json';
import { renderJunit } from '#reports/junit';
import { renderMarkdown } from '#reports/markdown';
import { MAX_RECORD_BYTES, parseRecord, readRecord } from '#reports/record-file';
import { renderTap } from '#reports/tap';
import { renderTerminal } from '#reports/terminal';
import { Translator } from '#reports/translator';
import { renderVpl } from '#reports/vpl';
import { UserError } from '#text/messages';
import { loadRuletaPolicy } from '../support/games.js';
import { hostileText, recordSaying, sampleFuzz, sampleLoad } from './awkward-records.js';
import { sampleRecord } from './sample-record.js';

const saved = renderJson(sampleRecord({ fuzz: sampleFuzz(), load: sampleLoad() }));
const changed = (changes) => JSON.stringify({ ...JSON.parse(saved), ...changes });

t.test('a record reads back however it was saved', async (t) => {
  const files = {
    'plain.json': saved,
    'notepad.json': `\ufeff${saved.replaceAll('\n', '\r\n')}`,
    'powershell.json': Buffer.from(`\ufeff${saved}`, 'utf16le'),
  };
  const folder = t.testdir(files);
  for (const name of Object.keys(files))
    t.strictSame(await readRecord(join(folder, name)), JSON.parse(saved), name);
  t.same(parseRecord(changed({ later: { field: 1 } }), 'x').later, { field: 1 }, 'unknown fields do no harm');
});

t.test('what is not a sound record is refused by its cause', async (t) => {
  const { cases, grade } = sampleRecord();
  const refusals = [
    [' \n', /run.json is empty/],
    [saved.slice(0, 900), /damaged or cut short/],
    ['TAP version 14', /not a run record/],
    ['null', /not a run record/],
    ['{"format":1,"games":[]}', /not a run record/],
    ['{"format":2}', /record format 2.*Update/],
    [changed({ texts: undefined }), /texts is missing/],
    [changed({ cases: [{ ...cases[0], verdict: 'great' }] }), /cases\[0\].verdict has a value/],
    [changed({ grade: { ...grade, points: -1 } }), /grade.points has a value/],
    [
      changed({ texts: { long: { en: 'x'.repeat(5000), es: '' } } }),
      /texts.long.en is past its limit of 4000/,
    ],
    [changed({ cases: Array(10_001).fill(0) }), /cases is past its limit of 10000/],
    [changed({ cases: [{}] }), /and \d+ more/],
    [`{"cases":${'['.repeat(100_000)}${']'.repeat(100_000)}}`, /nested more than/],
  ];
  for (const [source, cause] of refusals)
    t.throws(() => parseRecord(source, 'run.json'), cause, String(cause));

  const huge = join(t.testdir({ 'huge.json': '' }), 'huge.json');
  truncateSync(huge, MAX_RECORD_BYTES + 1);
  await t.rejects(readRecord(huge), /too big/);
});

t.test('a record’s own sentences cannot blow up', async (t) => {
  let message = { key: 'echo', params: { a: 'ha' } };
  for (let depth = 0; depth < 15; depth++) message = { key: 'echo', params: { a: message } };
  const echo = `{__proto__}${'{a}'.repeat(1000)}`;
  const record = parseRecord(changed({ byHand: [message], texts: { echo: { en: echo, es: echo } } }), 'x');
  t.equal(new Translator(record, 'en').recorded(record.byHand[0]).length, 801);
});

function pathsIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return [path];
  return [path, ...Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))];
}

t.test('a record with any one part changed is refused, or gives every report', async (t) => {
  const policy = await loadRuletaPolicy('strict');
  const sources = [recordSaying('x'), recordSaying('x', true)].map((record) => JSON.stringify(record));
  const places = sources.flatMap((source) =>
    pathsIn(JSON.parse(source))
      .slice(1)
      .map((path) => ({ source, path })),
  );
  const inTerminal = (record, language) =>
    renderTerminal(record, { language, colour: false, width: 80, verbose: true });
  const renderers = [
    inTerminal,
    renderHtml,
    renderMarkdown,
    renderJunit,
    renderTap,
    renderGradescope,
    renderVpl,
  ];
  const anyValue = fc.oneof(
    hostileText,
    fc.constantFrom(
      undefined,
      null,
      true,
      0,
      -1,
      1e12,
      1e308,
      5e-324,
      [],
      {},
      '__proto__',
      'constructor',
      'blocked',
    ),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const outcomes = { refused: 0, rendered: 0 };

  const property = fc.property(fc.constantFrom(...places), anyValue, ({ source, path }, value) => {
    const document = JSON.parse(source);
    path.slice(0, -1).reduce((part, key) => part[key], document)[path.at(-1)] = value;
    let record;
    try {
      record = parseRecord(JSON.stringify(document), 'run.json');
    } catch (error) {
      outcomes.refused++;
      return error instanceof UserError;
    }
    outcomes.rendered++;
    const reports = renderers.map((render) => render(record, 'es'));
    reports.push(renderHtml(rescore(record, policy), 'en', { earlier: record }));
    return reports.every((report) => !/NaN|undefined|\[object |(?!\n)[\p{Cc}\p{Cf}]/u.test(report));
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 11, numRuns: 300 }));
  t.ok(outcomes.refused > 50 && outcomes.rendered > 50, 'both happen');
});
