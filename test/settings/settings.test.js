import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import t from 'tap';
import { z } from 'zod';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { DEFAULT_TOLERANCES } from '#protocol/ruleta/open-points';
import { MAX_SETTINGS_BYTES, readSettingsFile } from '#settings/settings-file';
import { matchesGlob } from '#text/glob';
import { say, UserError } from '#text/messages';
import { loadRuletaPolicy } from '../support/games.js';

const FILE = join(t.testdir(), 'settings.yaml');
const MANUAL = readFileSync(new URL('../../docs/policy.md', import.meta.url), 'utf8');
const EXAMPLE = /```yaml\n(.*?)```/s.exec(MANUAL)[1];

function load(content, read = loadRuletaPolicy) {
  writeFileSync(FILE, content);
  return read(FILE);
}

async function mistakes(content, { read, language = 'en' } = {}) {
  const error = await load(content, read).catch((thrown) => thrown);
  return error.lines.map((line) => say(line, language).replace(`${FILE}:`, ''));
}

t.test('globs', async (t) => {
  const id = 'group.turn/vowel';
  for (const glob of [id, '*', 'group.*', '*vowel', 'g*turn*l', `${id}*`]) t.ok(matchesGlob(glob, id), glob);
  for (const glob of ['', 'group', 'group?turn*', '*turn', `${id}*l`, '*l*l'])
    t.notOk(matchesGlob(glob, id), glob);
});

t.test('built-in policies', async (t) => {
  const defaults = {
    format: 1,
    strict: false,
    figures: STATEMENT_FIGURES,
    openPoints: DEFAULT_TOLERANCES,
    weights: { criteria: {}, clauses: {} },
    without: [],
  };
  t.strictSame(await loadRuletaPolicy(undefined), defaults);
  t.strictSame(await loadRuletaPolicy('strict'), { ...defaults, strict: true });
  t.strictSame(
    await load('format: 1\nfigures:\n  # port: 1\nweights:\nwithout:\n'),
    defaults,
    'empty sections',
  );
  t.strictSame(await load(JSON.stringify(defaults)), defaults, "a record's policy is a policy file");
});

t.test("the manual's example, however it is saved", async (t) => {
  const policy = await load(EXAMPLE);
  t.strictSame(policy.figures, {
    ...STATEMENT_FIGURES,
    ceiling: 30,
    tableSize: 2,
    commands: { group: 'INICIAR-PARTIDA', vowel: 'COMPRAR {letter}' },
    texts: { 'out-of-turn': 'Le toca a su rival' },
  });
  t.strictSame(policy.openPoints.registering, { 'stays-out': 'pass', 'logs-in': 'warn' });
  t.strictSame(policy.weights, {
    criteria: { protocol: 25, solo: 0, group: 40 },
    clauses: { 'group.turn': 4.5 },
  });
  t.strictSame(policy.without.slice(0, 2), ['message.overflow', 'solo.start']);
  t.equal(policy.without.length, 14);
  const windows = `\ufeff# Año 2\n${EXAMPLE}`.replaceAll('\n', '\r\n');
  for (const encoding of ['utf8', 'utf16le'])
    t.strictSame(await load(Buffer.from(windows, encoding)), policy);
  t.strictSame(await load(EXAMPLE.replaceAll('\n', '\r')), policy);
  t.strictSame(
    await load(EXAMPLE.replace(/^ +|(?<=^ *\w+:) /gm, (gap) => '\u00a0'.repeat(gap.length))),
    policy,
  );
});

t.test('every mistake is reported with its line', async (t) => {
  const file = `stric: true
figures:
  celing: 30
  port: 70000
  tableSize: 2.5
openPoints:
  registering: { logs-in: warning, xyz: pass }
weights:
  criteria: { solo: 10 }
  clauses:
    group.turn: 1,5
without:
  - grupo.*
  - solo.scor`;
  t.strictSame(await mistakes(file), [
    '1: The line "format: 1" is missing: put it at the top.',
    '1: Unknown key "stric". Did you mean "strict"?',
    '3: figures: Unknown key "celing". Did you mean "ceiling"?',
    '4: figures.port must be at most 65535, not 70000.',
    '5: figures.tableSize must be a whole number, not 2.5.',
    '7: openPoints.registering.logs-in cannot be "warning". Did you mean "warn"?',
    '7: openPoints.registering: Unknown key "xyz". Valid here: stays-out or logs-in.',
    '9: weights.criteria: The weights add up to 70 (protocol 20 + solo 10 + group 25 + concurrency 15) and must add up to 80.',
    '11: weights.clauses.group.turn must be a number, not "1,5". Write decimals with a point.',
    '13: without[1]: "grupo.*" matches no clause. Did you mean "group.*"? If it is from a module of your own, give that with --cases.',
    '14: without[2]: "solo.scor" matches no clause. Did you mean "solo.score"? If it is from a module of your own, give that with --cases.',
  ]);
  const spanish = await mistakes(file, { language: 'es' });
  t.equal(spanish[2], '3: figures: Clave desconocida "celing". ¿Querías decir "ceiling"?');
});

t.test('one slip gets one explanation', async (t) => {
  const bomb = [1, 2, 3, 4, 5, 6].map((n) => `a${n}: &a${n} [${Array(9).fill(`*a${n - 1}`)}]`).join('\n');
  const slips = [
    ['', /^1: The line "format: 1" is missing/],
    ['format: 2\nnew: key', /^1: The file has format 2 .* update/],
    ['#\nformat: uno', /^2: This line must read "format: 1"/],
    ['format:1', /^1: .* space after the colon/],
    ['format: 1\nfigures:\n\tport: 1', /^3: .* tabs/],
    ['format: 1\nstrict: true\nstrict: false', /^3: "strict" is given twice/],
    ['format: 1\nfigures: {port: "80"}', /^2: .* without quotes/],
    ['format: 1\nstrict: yes', /^2: strict must be true or false, not "yes"/],
    ['format: 1\nwithout: [*.turn]', /^2: .* quotes: "\*.turn"/],
    ['format: 1\nwithout: [!solo ]', /^2: This is not valid YAML/],
    ['format: 1\nwithout: solo.*', /^2: without must be a list/],
    ['format: 1\nwithout: &a [*a]', /^2: without\[1\] must be a text/],
    ['format: 1\nwithout: ["\\d"]', /^2: .* single quotes/],
    ['format: 1\n---\nstrict: true', /^2: A second document/],
    ['format: 1\n__proto__: {strict: true}', /^2: Unknown key "__proto__"/],
    ['format: 1\nfigures: {ceiling: 2}', /^2: figures: A table of 3 can never fill/],
    ['format: 1\nfigures: {scoreBands: []}', /^2: The length of figures.scoreBands must be at least 1/],
    ['format: 1\nfigures:\n scoreBands:\n - upTo: 4', /^4: figures.scoreBands\[1\].points is missing/],
    [
      'format: 1\nfigures:\n scoreBands:\n - {upTo: 4, points: 9}\n - {upTo: 4, points: 5}',
      /^5: .* must ascend/,
    ],
    [`a0: &a0 x\n${bomb}`, /aliases .* more than 100/],
    [`format: ${'['.repeat(20_000)}`, /^1: This is not valid YAML/],
  ];
  for (const [file, explanation] of slips) {
    const found = await mistakes(file);
    t.match(found, { length: 1, 0: explanation }, JSON.stringify(file.slice(0, 60)));
  }
  await t.rejects(load(`format: 1\n#${'-'.repeat(MAX_SETTINGS_BYTES)}`), /is too big/);
});

t.test('other schemas', async (t) => {
  const schema = z.strictObject({
    name: z.string().nullable(),
    mode: z.enum(['lines', 'blocks']),
    sizes: z.array(z.union([z.number(), z.strictObject({ size: z.number() })])).default([]),
    names: z.partialRecord(z.enum(['login', 'quit']), z.string()).optional(),
  });
  const read = (path) => readSettingsFile(path, schema);
  t.strictSame(await load('format: 1\nname:\nmode: lines', read), { name: null, mode: 'lines', sizes: [] });
  t.strictSame(
    await mistakes('format: 1\nname: 1234\nsizes: [a, {size: 1, sise: 2}]\nnames: {logn: x}', { read }),
    [
      '1: mode is missing.',
      '2: name must be a text, not 1234. Put it in quotes.',
      '3: sizes[1] must be a number or a set of "key: value" lines, not "a".',
      '3: sizes[2]: Unknown key "sise". Did you mean "size"?',
      '4: names: Unknown key "logn". Did you mean "login"?',
    ],
  );
});

t.test('a damaged file is read or refused, and never crashes', async (t) => {
  const damage = fc.string({ unit: fc.constantFrom(...'\n\t :-*&![]{}"\'|>?%#,1a') });
  const survives = fc.asyncProperty(fc.nat(EXAMPLE.length), fc.nat(9), damage, (at, cut, inserted) => {
    const damaged = EXAMPLE.slice(0, at) + inserted + EXAMPLE.slice(at + cut);
    return load(damaged).then(Boolean, (error) => error instanceof UserError);
  });
  await t.resolves(fc.assert(survives, { seed: 5, numRuns: 200 }));
});
