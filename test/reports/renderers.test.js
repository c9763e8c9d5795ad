import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import t from 'tap';
import { Parser } from 'tap-parser';
import { renderJson } from '#reports/json';
import { shellWord } from '#reports/rerun';
import { renderTap } from '#reports/tap';
import { renderTerminal } from '#reports/terminal';
import { textsUsedBy } from '#reports/texts-used';
import { defineTexts } from '#text/messages';
import { sampleLoad } from './awkward-records.js';
import { sampleCase, sampleRecord } from './sample-record.js';

const ACTS_ON_A_TERMINAL = /(?!\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u;
const HOSTILE = [
  '\n',
  '\r',
  '\x1b[2J',
  '\u009b',
  '\u202e',
  '\u2028',
  '\\',
  ' # SKIP',
  '{',
  '"',
  '...',
  'ok 9',
  'Grade: 80',
];
const anyText = fc
  .array(fc.constantFrom(...HOSTILE, ' ', 'Bail out!'), { maxLength: 8 })
  .map((parts) => parts.join(''));

function shown(record, options = {}) {
  return renderTerminal(record, { language: 'en', colour: false, width: 80, verbose: false, ...options });
}

/** After a wanted change, run with UPDATE_GOLDEN=1 and read the difference. */
function matchesGolden(t, name, text) {
  const file = new URL(`golden/${name}`, import.meta.url);
  if (process.env.UPDATE_GOLDEN) writeFileSync(file, text);
  t.equal(text, readFileSync(file, 'utf8'), name);
}

function parsedTap(text) {
  const events = Parser.parse(text, { strict: true });
  const all = (name) => events.filter(([event]) => event === name).map(([, value]) => value);
  return { points: all('assert'), extra: all('extra'), result: all('complete')[0] };
}

t.test('golden reports', async (t) => {
  matchesGolden(t, 'en-80.txt', shown(sampleRecord()));
  matchesGolden(t, 'es-120.txt', shown(sampleRecord(), { language: 'es', width: 120 }));
  matchesGolden(t, 'en.tap', renderTap(sampleRecord(), 'en'));
});

t.test(
  'only the commands to copy are wider than the terminal, and colour changes nothing else',
  async (t) => {
    for (const options of [
      { width: 60, language: 'es' },
      { width: 80, verbose: true },
    ]) {
      const plain = shown(sampleRecord(), options);
      t.same(
        plain.split('\n').filter((line) => line.length > options.width && !line.includes(' --only ')),
        [],
      );
      const coloured = shown(sampleRecord(), { ...options, colour: true });
      t.not(coloured, plain);
      t.equal(stripVTControlCharacters(coloured), plain);
    }
  },
);

t.test('every failure is shown in full when asked, or when few cases ran', async (t) => {
  const inFull = '--only group.turn/consonant';
  const cases = sampleRecord().cases.map((c) =>
    c.clause === 'group.turn' ? c : { ...c, verdict: 'skipped' },
  );
  t.notMatch(shown(sampleRecord()), inFull);
  t.match(shown(sampleRecord(), { verbose: true }), inFull);
  t.match(shown(sampleRecord({ cases })), inFull);
  t.notMatch(shown(sampleRecord({ cases })), 'login.user');
});

t.test('the grade carries what qualifies it', async (t) => {
  const cases = sampleRecord().cases.map((result) => ({ ...result, verdict: 'pass' }));
  const perfect = shown(sampleRecord({ cases, deaths: [], subject: 'reference' }));
  t.match(perfect, "Grade: 80 out of 80 (the bench's own throw-away server)");
  t.notMatch(perfect, /fix|fail|unjudged/i);
  t.match(shown(sampleRecord({ stopped: 'interrupted' })), 'out of 80 (provisional, interrupted)');
  t.match(shown(sampleRecord({ stopped: 'server-lost', subject: 'remote' })), /\(provisional\).*was lost/s);
  t.match(shown(sampleRecord({ stopped: 'unreachable' })), /^No grade: .* could not be reached.\n$/);
});

t.test('a rerun of one case names its pass, and gives no grade', async (t) => {
  const report = shown(sampleRecord({ cases: [sampleCase('group.turn/vowel', 'pass')], deaths: [] }));
  t.match(report, /√ group.turn\/vowel.*No grade/s);
  t.notMatch(report, 'Criterion');
});

t.test('a cause whose own cases did not run is still explained', async (t) => {
  const cases = [
    sampleCase('group.points/once', 'blocked', { blockedBy: 'login.user', message: { key: 'No login' } }),
  ];
  t.match(shown(sampleRecord({ cases })), /× login.user.*blocks 1 case.*No login.*--only "login.user\/\*"/s);
});

t.test('a flood is cut', async (t) => {
  const cases = [sampleCase('group.turn/flood', 'fail', {}, [['ana', 'received', 'x'.repeat(1_000_000)]])];
  const report = shown(sampleRecord({ cases }));
  t.match(report, '(1000000 bytes in all)');
  t.ok(report.length < 6000);
});

t.test('TAP reads back', async (t) => {
  const { points, extra, result } = parsedTap(renderTap(sampleRecord(), 'es'));
  t.same(
    points.map(({ name }) => name),
    sampleRecord().cases.map(({ id }) => id),
  );
  t.same([extra, result.count, result.failures.length, result.todo, result.skip], [[], 16, 6, 2, 1]);
  t.has(points[7].diag, { verdict: 'fail', message: 'La respuesta usa otras palabras.' });
  const cutShort = sampleRecord({ stopped: 'interrupted', cases: [sampleCase('login.user/known', 'pass')] });
  t.has(parsedTap(renderTap(cutShort, 'en')).result, { ok: false, bailout: 'interrupted' });
});

t.test("a server's text stays text in every format", async (t) => {
  const staysText = fc.property(anyText, (text) => {
    const message = { key: 'quote', params: { text } };
    const events = [['ana', 'received', Buffer.from(text).toString('latin1')]];
    const record = sampleRecord({
      texts: { quote: { en: 'Got {text}', es: '{text}' } },
      cases: ['fail', 'warn', 'inconclusive'].map((verdict) =>
        sampleCase(`group.turn/${verdict}`, verdict, { message }, events),
      ),
      launch: { command: text, starts: 1, output: text },
      deaths: [{ kind: 'hung', during: null, message, restarted: false }],
      invocation: ['ruleta-bench', text],
    });
    const [terminal, tap, json] = [shown(record), renderTap(record, 'en'), renderJson(record)];
    const { extra, result } = parsedTap(tap);
    return (
      !ACTS_ON_A_TERMINAL.test(terminal + tap + json) &&
      terminal.match(/^(?:Grade|No grade)/gm).length === 1 &&
      String([extra.length, result.count, result.failures.length, result.todo, result.skip]) ===
        '0,3,1,1,0' &&
      JSON.parse(json).launch.output === text
    );
  });
  t.doesNotThrow(() => fc.assert(staysText, { seed: 2, numRuns: 150 }));
});

t.test('a saved record gives the same report', async (t) => {
  t.equal(shown(JSON.parse(renderJson(sampleRecord()))), shown(sampleRecord()));
});

t.test('a rerun command gives a shell the same words', { skip: process.platform === 'win32' }, async (t) => {
  const words = [
    '',
    '[::1]:2050',
    'a b',
    "it's $HOME `x`",
    '*',
    '~',
    '#',
    'C:\\a b\\S.jar',
    'a\\',
    'a\\\\b',
    "a\n'ñ;",
    ...HOSTILE,
  ];
  const echoed = execFileSync('bash', ['-c', `printf '%s\\0' ${words.map(shellWord).join(' ')}`], {
    encoding: 'utf8',
  });
  t.same(echoed.split('\0').slice(0, -1), words);
  t.equal(shellWord('java -jar C:\\a\\S.jar'), '"java -jar C:\\a\\S.jar"', 'in a form that cmd reads too');
});

t.test('textsUsedBy finds nested messages, and no others', async (t) => {
  const text = { en: 'a', es: 'b' };
  const { outer, inner } = defineTexts('used', { outer: text, inner: text, unused: text });
  const value = { cases: [{ hint: null, message: outer({ key: inner() }) }], dialect: { key: 'toString' } };
  t.strictSame(textsUsedBy(value), { 'used.outer': text, 'used.inner': text });
});

t.test('the caveats of a load run are told whatever its scenarios are called', async (t) => {
  const told = (stretch) => {
    const load = sampleLoad();
    const stretches = [{ ...load.stretches[0], scenario: 'matches', missed: 500, ...stretch }];
    const plan = { bots: 50, seconds: 3, rate: 900 };
    const record = { ...sampleRecord(), subject: 'remote', load: { ...load, stretches, plan } };
    return shown(record).replace(/\s+/g, ' ');
  };
  t.match(
    told({ paced: true }),
    /50 bots asked for, 40 got in.*At 900 moves.*500 moves were never.*\(matches: busy 95%/,
  );
  t.notMatch(told({ paced: false }), /At 900 moves|were never sent/);
});
