import { join } from 'node:path';
import fc from 'fast-check';
import t from 'tap';
import { bytesOf, expand, lengthOf, lineOf, stepOf } from '#conformance/engine/fuzz/script';
import { formatScripts, MOST_STEPS, parseScripts, readScripts } from '#conformance/engine/fuzz/script-file';
import { shrink } from '#conformance/engine/fuzz/shrink';
import { SYMBOLS } from '#conformance/games/ruleta/fuzz/syntax';

const SEEDED = { seed: 2050, numRuns: 100 };
const message = (text) => expand(text, (name) => `<${name}>`);
const steps = (...lines) => lines.map(stepOf);

t.test('the notation', async (t) => {
  t.equal(message('USUARIO {user1}'), 'USUARIO <user1>');
  t.equal(message('ab{%s..7}!'), 'ab%s%s%!', 'a fill counts from the start of the message');
  t.equal(message('abc{x..2}'), 'abc');
  t.equal(lengthOf(message('{😀..200}')), 200);
  t.strictSame([...bytesOf(message('ñ{\\xFF..3}\\x00'), 'utf-8')], [0xc3, 0xb1, 0xff, 0xff, 0]);
  t.strictSame([...bytesOf(message('ñ\\xC3'), 'windows-1252')], [0xf1, 0xc3]);
  for (const text of ['', ' ', '  a  ', '{ ..5}'])
    t.equal(message(stepOf(lineOf({ who: 'A', text })).text), message(text), `“${text}” outlives a file`);
});

t.test('a file of scripts', async (t) => {
  const saved = formatScripts(
    [{ title: 'one\nB: SALIR', script: ['A: {ñ..101}', 'B: {reset}'] }, { script: ['A:'] }],
    ['a header'],
  );
  const scripts = [steps('A: {ñ..101}', 'B: {reset}'), [{ who: 'A', text: '' }]];
  const windows = saved.replaceAll('\n', ' \r\n\r\n');
  const folder = t.testdir({ clean: saved, bom: `\ufeff${windows}`, ansi: Buffer.from(windows, 'latin1') });
  for (const name of ['clean', 'bom', 'ansi'])
    t.strictSame(await readScripts(join(folder, name), SYMBOLS), scripts, name);

  const refused = (source, pattern) => t.throws(() => parseScripts(source, 'f', SYMBOLS), pattern);
  refused('# nothing\n---\n', /holds no finding/);
  refused('A: HOLA\nSALIR', /line 2: “SALIR” is not a step/);
  refused('A: USUARIO {ana}', /\{ana\} stands for nothing/);
  refused('A: {x..99999999999}', /65535 characters at most/);
  refused('A: HOLA\n'.repeat(MOST_STEPS + 1), /more than 2000 steps/);
});

const shrunk = async (script, fails) => {
  const reproduce = async (candidate) =>
    fails(candidate.map(({ text }) => message(text))) ? candidate : undefined;
  return (await shrink(script, { reproduce, plainer: (text) => text, isOver: () => false })).map(lineOf);
};

t.test('shrinking', async (t) => {
  const noise = fc.array(fc.constantFrom(...steps('A: a', 'B: b', 'C: {y..9}')), { maxLength: 15 });
  const findsTheBoundary = fc.asyncProperty(
    fc.integer({ min: 20, max: 5000 }),
    fc.nat(60_000),
    noise,
    noise,
    async (boundary, excess, before, between) => {
      const script = [
        ...before,
        stepOf('B: IN'),
        ...between,
        stepOf(`B: HEAD {%s..${boundary + excess}}TAIL`),
      ];
      const lines = await shrunk(script, (texts) => texts.includes('IN') && texts.at(-1).length >= boundary);
      return lines.join() === `B: IN,B: {x..${boundary}}`;
    },
  );
  await t.resolves(fc.assert(findsTheBoundary, SEEDED), 'keeps what is needed, and ends at the boundary');
  t.strictSame(
    await shrunk(steps('A: {ñ..190}'), ([text]) => Buffer.byteLength(text) > 256),
    ['A: {x..257}'],
    'a fault of bytes is shown without accents',
  );
});
