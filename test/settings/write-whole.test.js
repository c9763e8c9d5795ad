import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import t from 'tap';
import { writeWhole } from '#settings/write-whole';

const UNIX_ONLY = { skip: process.platform === 'win32' };

/** Writes a long report through the commands' own path, in a process whose files cannot grow past a few blocks. */
function writeWithNoRoom(file, before = '') {
  const script = `${before}
    const { prepareOutputs } = await import('${import.meta.resolve('#cli/output')}');
    await (await prepareOutputs({ json: process.argv[1] })).writeAs('json', 'x'.repeat(100_000));`;
  const words = [process.execPath, '--input-type=module', '-e', script, file];
  return spawnSync('sh', ['-c', 'ulimit -c 0; ulimit -f 4; exec "$@"', 'sh', ...words], { encoding: 'utf8' });
}

t.test('a write that runs out of room fails, and leaves the old file alone', UNIX_ONLY, async (t) => {
  const folder = t.testdir({ report: 'old' });
  t.match(writeWithNoRoom(join(folder, 'report')), { status: 1, stderr: /Cannot write .*report/ });
  t.same([readdirSync(folder), readFileSync(join(folder, 'report'), 'utf8')], [['report'], 'old']);
});

t.test('so does one that is killed half-way', UNIX_ONLY, async (t) => {
  const file = join(t.testdir({ report: 'old' }), 'report');
  // Node ignores the signal for a file that is too large, until a listener has come and gone.
  const fatal = `process.on('SIGXFSZ', () => {}).removeAllListeners('SIGXFSZ');`;
  t.equal(writeWithNoRoom(file, fatal).signal, 'SIGXFSZ');
  t.equal(readFileSync(file, 'utf8'), 'old');
});

t.test('a link, a file’s permissions and a pipe stay what they are', UNIX_ONLY, async (t) => {
  const folder = t.testdir({ report: 'old', link: t.fixture('symlink', 'report') });
  const [report, link, pipe] = ['report', 'link', 'pipe'].map((name) => join(folder, name));
  chmodSync(report, 0o660);
  await writeWhole(link, 'new');
  t.same(
    [lstatSync(link).isSymbolicLink(), readFileSync(report, 'utf8'), statSync(report).mode & 0o777],
    [true, 'new', 0o660],
  );
  spawnSync('mkfifo', [pipe]);
  const [piped] = await Promise.all([readFile(pipe, 'utf8'), writeWhole(pipe, 'new')]);
  t.same([piped, statSync(pipe).isFIFO()], ['new', true]);
});
