import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { marked } from 'marked';
import { SaxesParser } from 'saxes';
import t from 'tap';
import { Parser } from 'tap-parser';
import { renderGradescope } from '#reports/gradescope';
import { renderJunit } from '#reports/junit';
import { renderMarkdown } from '#reports/markdown';
import { renderTap } from '#reports/tap';
import { gradeRangeOf, renderVpl } from '#reports/vpl';
import { plainText } from '#text/visible';
import {
  hostileText,
  judgedRecord,
  MARKUP,
  partialRecord,
  recordSaying,
  sampleFuzz,
  sampleLoad,
  unreachableRecord,
} from './awkward-records.js';
import { sampleRecord } from './sample-record.js';

function holdsForAnyText(t, name, check) {
  const examples = MARKUP.map((text) => [text]);
  t.doesNotThrow(() => fc.assert(fc.property(hostileText, check), { seed: 7, numRuns: 120, examples }), name);
}

/** Every element in the order of the document. Saxes throws on any that is not well formed. */
function elementsOf(xml) {
  const [all, open] = [[], []];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const element = { tag: name, ...attributes, text: '', parent: open.at(-1) };
    all.push(element);
    open.push(element);
  });
  parser.on('text', (text) => open.length > 0 && Object.assign(open.at(-1), { text }));
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return all;
}

t.test('JUnit', async (t) => {
  const record = sampleRecord();
  const elements = elementsOf(renderJunit(record, 'es'));
  const tagged = (wanted) => elements.filter(({ tag }) => tag === wanted);
  const outcomeOf = (id) => elements.find(({ parent }) => parent?.name === id);
  t.same(
    tagged('testcase')
      .map(({ name }) => name)
      .sort(),
    record.cases.map(({ id }) => id).sort(),
  );
  t.has(elements[0], { tests: '16', failures: '6', errors: '1', skipped: '2', time: '8.240' });
  t.same(
    ['failure', 'error', 'skipped'].map((tag) => tagged(tag).length),
    [6, 1, 2],
  );
  t.has(
    tagged('testsuite').find(({ name }) => name === 'group.turn'),
    { tests: '3', failures: '2', time: '0.015' },
  );
  t.has(outcomeOf('reply.wording/password'), { tag: 'failure', message: 'La respuesta usa otras palabras.' });
  t.match(outcomeOf('reply.wording/password').text, 'Contraseña inv\\xE1lida\\r\\n\\0{×216}');
  t.match(outcomeOf('group.points/once'), { type: 'blocked', text: 'Bloqueado por group.turn/vowel' });
  t.match(outcomeOf('login.user/unknown'), { tag: 'system-out', text: '+OK.' });
  t.equal(outcomeOf('login.user/known'), undefined);
  t.has(elementsOf(renderJunit(unreachableRecord(), 'en'))[0], { errors: '1' }, 'no server is not green');

  const shapeOf = (xml) => String(elementsOf(xml).map(({ tag }) => tag));
  const shape = shapeOf(renderJunit(recordSaying('x'), 'en'));
  holdsForAnyText(t, 'text stays text', (text) => {
    const xml = renderJunit(recordSaying(text), 'es');
    const { message } = elementsOf(xml).find(({ tag }) => tag === 'failure');
    const attaches = elementsOf(xml).some((element) => element.text.includes('[[ATTACHMENT'));
    return (
      shapeOf(xml) === shape && !attaches && message === `${plainText(text).replaceAll('\uffff', '\ufffd')}.`
    );
  });
});

function tokensOf(markdown) {
  const tokens = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  return tokens;
}

t.test('Markdown', async (t) => {
  const records = [sampleRecord(), sampleRecord({ fuzz: sampleFuzz(), load: sampleLoad() })];
  const markdown = records.map((record) => renderMarkdown(record, 'en')).join('\n');
  const ofType = (wanted) => tokensOf(markdown).filter(({ type }) => type === wanted);
  const [criteria, , latencies] = ofType('table').map(({ rows }) =>
    rows.map((row) => row.map(({ text }) => text)),
  );
  const { points, unjudged } = sampleRecord().grade;
  t.same(criteria.at(-1).map(Number).slice(1), [
    points,
    Number((80 - points - unjudged).toFixed(2)),
    unjudged,
    80,
  ]);
  t.same(latencies, [
    ['VOCAL', '900', '2.5', '10', '22.5'],
    ['RESOLVER', '0', '–', '–', '–'],
  ]);
  t.match(
    ofType('heading')
      .map(({ text }) => text)
      .join('\n'),
    /Next step.*`group.turn`: costs.*went down.*by hand.*Fuzzing/s,
  );
  t.match(
    ofType('code')
      .map(({ text }) => text)
      .join('\n'),
    /luis sent VOCAL a\\n.*NullPointerException.*CONSONANTE ñ/s,
  );

  const plain = new Set(['text', 'escape', 'space', 'codespan', 'code']);
  const shapeOf = (text) => {
    const record = recordSaying(`${text}x`);
    const tokens = tokensOf(
      renderMarkdown(record, 'en', { student: `${text}x`, earlier: record }) +
        renderMarkdown(recordSaying(`${text}x`, true), 'en'),
    );
    return String(tokens.map(({ type }) => type).filter((type) => !plain.has(type)));
  };
  const shape = shapeOf('x');
  holdsForAnyText(t, 'text stays text', (text) => shapeOf(text) === shape);
});

t.test('Gradescope', async (t) => {
  const record = sampleRecord();
  const results = JSON.parse(renderGradescope(record, 'en'));
  const total = (field) => Number(results.tests.reduce((sum, test) => sum + test[field], 0).toFixed(2));
  t.match(results, {
    score: record.grade.points,
    execution_time: 8,
    output_format: 'text',
    output: /not judged/,
  });
  t.same([total('score'), total('max_score')], [record.grade.points, 80]);
  t.strictSame(
    results.tests.map(({ number, status, output_format }) => `${number} ${status} ${output_format}`),
    ['1.1 failed text', '1.2 passed text', '1.3 failed text', '2.1 failed text', '2.2 failed text'],
  );
  t.match(results.tests[1].name, /^login.user: The server must .* \(not judged: /);
  t.match(results.tests[3].output, 'VOCAL a\\n');

  const [unjudged] = JSON.parse(renderGradescope(unreachableRecord(), 'en')).tests;
  t.same([unjudged.status, unjudged.score], [undefined, undefined], 'neither passed nor failed');
});

const gradeLinesOf = (output) => output.split(/\r\n?|\n/).filter((line) => line.includes(':=>>'));

t.test('Moodle VPL', async (t) => {
  const { points } = judgedRecord().grade;
  t.same(gradeLinesOf(renderVpl(judgedRecord(), 'es')), [`Grade :=>>${points}`]);
  const range = gradeRangeOf({ VPL_GRADEMIN: '1', VPL_GRADEMAX: '10.00000' });
  t.same(gradeLinesOf(renderVpl(judgedRecord(), 'es', range)), [
    `Grade :=>>${Number((1 + (9 * points) / 80).toFixed(2))}`,
  ]);
  t.equal(gradeRangeOf({}), undefined);
  t.throws(() => gradeRangeOf({ VPL_GRADEMAX: 'ten' }), /must be numbers/);

  for (const record of [
    sampleRecord(),
    judgedRecord({ stopped: 'server-lost' }),
    unreachableRecord(),
    partialRecord(),
  ]) {
    const output = renderVpl(record, 'en');
    t.same(gradeLinesOf(output), []);
    t.match(output, 'No grade is proposed');
  }

  const outlineOf = (output) => String(output.split('\n').filter((line) => !line.startsWith('>')));
  const outline = outlineOf(renderVpl(recordSaying('x'), 'en'));
  t.match(outline, /^<\|--,-Grade,.*,--\|>,Grade :=>>25,$/);
  holdsForAnyText(t, 'a server cannot print its own grade', (text) => {
    const output = renderVpl(recordSaying(text), 'en');
    return outlineOf(output) === outline && output.match(/:=>>|--\|>|<\|--|\r/g).length === 3;
  });
});

t.test('TAP', async (t) => {
  holdsForAnyText(t, 'text stays text', (text) => {
    const events = Parser.parse(renderTap(recordSaying(text), 'en'), { strict: true });
    const [, { count, failures }] = events.find(([name]) => name === 'complete');
    return count === 8 && failures.length === 3 && !events.some(([name]) => name === 'extra');
  });
});

t.test('Perl’s prove reads our TAP to its end', { skip: !!spawnSync('prove', ['-V']).error }, async (t) => {
  const texts = [...MARKUP, 'a: b', 'word '.repeat(100), ...fc.sample(hostileText, { seed: 7, numRuns: 40 })];
  const reports = [sampleRecord(), ...texts.map(recordSaying)].map((record) => renderTap(record, 'es'));
  const folder = t.testdir(Object.fromEntries(reports.map((report, at) => [`${at}.tap`, report])));
  const files = reports.map((_, at) => join(folder, `${at}.tap`));
  const { stdout, stderr } = spawnSync('prove', ['--exec', 'cat', ...files], { encoding: 'utf8' });
  t.match(stdout, `Files=${files.length}, Tests=${16 + 8 * texts.length},`);
  t.notMatch(stdout, 'Parse errors');
  t.equal(stderr, '');
});

t.test('a run that tried few clauses does not look like a low grade', async (t) => {
  for (const render of [renderJunit, renderMarkdown, renderGradescope, renderVpl, renderTap]) {
    const report = render(partialRecord(), 'en');
    t.match(report, 'No grade: this run tried 1 of the 5 clauses', render.name);
    t.notMatch(report, /out of 80|costs \d/, render.name);
  }
});

t.test('nor does a run of fuzz or load, however much it tried', async (t) => {
  for (const aim of [{ fuzz: sampleFuzz('fuzz-7.txt') }, { load: sampleLoad(), stopped: 'interrupted' }])
    t.match(renderMarkdown(judgedRecord(aim), 'en'), '**No grade: ');
  t.match(
    renderMarkdown(judgedRecord({ fuzz: sampleFuzz('fuzz-7.txt') }), 'en'),
    '--seed 7 --replay fuzz-7.txt\n',
  );
});
