import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import t from 'tap';
import { conformance, run, screenOf, start } from '../support/cli.js';

const SUITE = `import { check, defineSuite } from 'ruleta-bench';
const echoes = (word) => check('echo.line/' + word, word, async (bench) =>
  (await (await bench.client()).ask(word)).mustBe(word));
export default defineSuite({
  name: 'echo', port: 1, clauses: { 'echo.line': 'echo' }, cases: [echoes('one'), echoes('two')],
});`;

const serverThatSpoils = (
  word,
) => `require('fs').appendFileSync(__dirname + '/pids.txt', process.pid + '\\n');
require('net').createServer((socket) => socket.on('error', () => {})
  .on('data', (line) => socket.write(String(line).replace('${word}', 'no')))).listen(PORT, '127.0.0.1');`;

async function project(t) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const root = t.testdir({ 'suite.mjs': SUITE.replace('port: 1', `port: ${port}`) });
  const path = (name) => join(root, name);
  const save = (source) => writeFileSync(path('server.cjs'), source.replace('PORT', port));
  save(serverThatSpoils('one'));
  const flags = ['--game', path('suite.mjs'), '--copies', '0', '--launch', `node ${path('server.cjs')}`];
  return { root, path, save, flags };
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

t.test(
  '--watch tells what an edit fixed and broke, outlives a build error and leaves no process',
  async (t) => {
    const { root, path, save, flags } = await project(t);
    const build = ['--build', `node --check ${path('server.cjs')}`];
    const child = start(['conformance', ...flags, ...build, '--json', path('run.json'), '--watch', root]);
    t.teardown(() => child.kill());
    const screen = screenOf(child);
    t.match(await screen.until('Watching.'), /First run.*Next step.*echo\.line\/one/s);

    save('syntax error');
    t.match(await screen.until('Watching.'), /Changed: .*server\.cjs.*The build failed/s);

    save(serverThatSpoils('two'));
    const shown = await screen.until('Watching.');
    t.match(shown, /√ echo\.line\/one.*Broken: 1\n {2}× echo\.line\/two.*Fixed: 1\n {2}\+ echo\.line\/one/s);
    t.equal(shown.match(/══ \d/g).length, 1, 'neither the report nor the data file set off a run');
    t.equal(JSON.parse(readFileSync(path('run.json'))).grade.causes[0].failed[0], 'echo.line/two');

    save(serverThatSpoils('three'));
    await screen.until('Launched');
    child.kill('SIGINT');
    t.strictSame(await once(child, 'close'), [0, null]);
    t.strictSame(readFileSync(path('pids.txt'), 'utf8').match(/\d+/g).map(Number).filter(isAlive), []);
  },
);

t.test('--failed runs only what failed, and needs the server', async (t) => {
  const { path, save, flags } = await project(t);
  await run(['conformance', ...flags, '--json', path('run.json')]);
  save(serverThatSpoils('two'));
  const { status, record, stderr } = await conformance(...flags, '--failed', path('run.json'));
  const ran = record.cases.filter(({ verdict }) => verdict !== 'skipped').map(({ id }) => id);
  t.strictSame([status, ran], [0, ['echo.line/one']]);
  t.match(stderr, /Fixed: 1.*No grade/s);
  t.match(await run(['conformance', ...flags.slice(0, 2), '--failed', path('run.json')]), {
    status: 2,
    stderr: 'Give the server’s address too',
  });
});

t.test('--watch needs --launch', async (t) => {
  t.match(await run(['conformance', 'localhost', '--watch']), { status: 2, stderr: 'Give --launch' });
});
