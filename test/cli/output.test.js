import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import t from 'tap';
import { prepareOutputs } from '#cli/output';
import { createProgress } from '#cli/progress';
import { styleOf } from '#cli/screen';
import { sampleRecord } from '../reports/sample-record.js';

t.test('files are checked without a trace, and written at the end', async (t) => {
  const folder = t.testdir({ 'old.json': 'last week' });
  const [json, tap] = [join(folder, 'old.json'), join(folder, 'new.tap')];
  const outputs = await prepareOutputs({ json, tap });
  t.ok(outputs.human === process.stdout);
  t.same([readdirSync(folder), readFileSync(json, 'utf8')], [['old.json'], 'last week']);
  await outputs.write(sampleRecord(), 'es');
  t.equal(JSON.parse(readFileSync(json, 'utf8')).seed, 7);
  t.match(readFileSync(tap, 'utf8'), /^TAP version 13\n.*# Nota/s);
});

t.test('a file that cannot be written is refused before the run', async (t) => {
  const folder = t.testdir({ 'policy.yaml': '' });
  const inside = (...names) => join(folder, ...names);
  await t.rejects(prepareOutputs({ json: folder }), /is a folder/);
  await t.rejects(prepareOutputs({ tap: inside('no', 'x') }), /folder does not exist/);
  await t.rejects(prepareOutputs({ json: '--tap' }), /needs a file name/);
  await t.rejects(prepareOutputs({ json: inside('x'), tap: inside('x') }), /would overwrite/);
  await t.rejects(
    prepareOutputs({ json: inside('policy.yaml') }, [undefined, inside('policy.yaml')]),
    /would overwrite/,
  );
  await t.rejects(prepareOutputs({ json: '-', tap: '-' }), /Only one format/);
});

t.test('one lost file does not cost the other', async (t) => {
  const folder = t.testdir({ gone: {} });
  const outputs = await prepareOutputs({ json: join(folder, 'gone', 'x'), tap: join(folder, 'kept') });
  rmSync(join(folder, 'gone'), { recursive: true });
  await t.rejects(outputs.write(sampleRecord(), 'en'), /folder does not exist/);
  t.same(readdirSync(folder), ['kept']);
});

t.test('- takes standard output, and people read standard error', async (t) => {
  const outputs = await prepareOutputs({ json: '-' });
  const write = t.capture(process.stdout, 'write');
  await outputs.write(sampleRecord(), 'en');
  const [{ args }] = write();
  write.restore();
  t.equal(JSON.parse(args[0]).seed, 7);
  t.ok(outputs.human === process.stderr);
});

function progressOn(traits) {
  const stream = Object.assign(new PassThrough({ encoding: 'utf8' }), traits);
  const progress = createProgress(stream, 'es');
  progress.note({ key: 'found \x07' });
  for (let done = 0; done <= 20; done++) progress.update(done, 20, `case/${done}`, done > 12 ? 1 : 0);
  progress.end();
  return stream.read();
}

t.test('progress', async (t) => {
  const sparse = [
    'found \\x07',
    '5/20 casos',
    '10/20 casos',
    '15/20 casos, fallidos: 1',
    '20/20 casos, fallidos: 1',
    '',
  ];
  t.same(progressOn({}).split('\n'), sparse);

  Object.assign(process.env, { TERM: 'xterm', NO_COLOR: '1' });
  const animated = progressOn({ isTTY: true, columns: 80 });
  t.match(animated, /█{10}░{10} 10\/20 casos {2}case\/10/);
  t.notMatch(animated, /\[\d+m/, 'NO_COLOR');
});

t.test('colour is for terminals that want it', async (t) => {
  t.same(styleOf({ isTTY: true, columns: 90 }, {}), { colour: true, width: 90 });
  t.same(styleOf({}, { CI: '1' }), { colour: false, width: 100 });
  t.notOk(styleOf({ isTTY: true }, { TERM: 'dumb' }).colour);
});
