// `--launch` as a user meets it: what is written when there is no server, and which port each game takes.
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SaxesParser } from 'saxes';
import t from 'tap';
import { commandOf, isAlive, sample } from '../conformance/launch/samples.js';
import { finish, run, start } from '../support/cli.js';

t.jobs = 4;

const MAIN = fileURLToPath(import.meta.resolve('#cli/main'));
const UNIX_ONLY = { skip: process.platform === 'win32' };
const FOR_GRADERS = ['gradescope', 'vpl', 'junit', 'tap'];
const FORMATS = [...FOR_GRADERS, 'json', 'html', 'markdown'];

function oldReports(t) {
  const folder = t.testdir(Object.fromEntries(FORMATS.map((format) => [format, 'last week'])));
  return {
    folder,
    flags: FORMATS.flatMap((format) => [`--${format}`, join(folder, format)]),
    read: (format) => readFileSync(join(folder, format), 'utf8'),
  };
}

function readAsNoGrade(t, read) {
  t.match(JSON.parse(read('gradescope')), { score: 0, output: /^No grade/ });
  t.notMatch(read('vpl'), 'Grade :=>>');
  t.match(read('tap'), /^Bail out!/m);
  new SaxesParser().write(read('junit')).close();
  t.match(read('junit'), /<testsuites [^>]*errors="1"/);
}

for (const words of [['conformance'], ['fuzz', '--game', 'rps'], ['load', '--game', 'pong']])
  t.test(`${words.join(' ')}: a server that does not start is in every format`, async (t) => {
    const { folder, flags, read } = oldReports(t);
    const { status, stderr } = await run([...words, '--launch', 'echo no luck&& exit 7', ...flags]);
    t.match({ status, stderr }, { status: 3, stderr: /exit code 7.*\| no luck/s });
    for (const format of FORMATS) t.match(read(format), /exit code (?:7|\{code\})/, format);
    readAsNoGrade(t, read);
    const again = await run(['report', join(folder, 'json'), '--policy', 'strict', '--lang', 'es']);
    t.match(again, { status: 3, stdout: /Sin nota.*código 7/s });
  });

t.test('a run that is killed leaves a grader no old result, and the old record', async (t) => {
  const { flags, read } = oldReports(t);
  const bench = start(['conformance', ...flags]);
  await once(bench.stdout, 'data');
  bench.kill('SIGKILL');
  await once(bench, 'close');
  readAsNoGrade(t, read);
  t.equal(read('json'), 'last week');
});

for (const words of [
  ['conformance', '--policy', 'missing.yaml'],
  ['report', 'missing.json'],
])
  t.test(`nor does ${words.join(' ')}`, async (t) => {
    const { flags, read } = oldReports(t);
    t.equal((await run([...words, ...flags])).status, 2);
    readAsNoGrade(t, read);
  });

for (const [game, only, ...flags] of [
  ['ruleta', 'connection.greeting', '--data', 'accounts.db'],
  ['rps', 'command.ping'],
  ['pong', 'settings.frame'],
])
  t.test(`${game} is told from a helper that opens first`, UNIX_ONLY, async (t) => {
    const server = commandOf(process.execPath, MAIN, 'serve', '--game', game, '--port', 0, ...flags);
    const command = `cd "${t.testdir()}"; ${sample('onPort', 0)} & ${server}`;
    const { status, stdout, stderr } = await run([
      'conformance',
      '--game',
      game,
      '--only',
      only,
      '--launch',
      command,
    ]);
    t.strictSame({ status, stderr }, { status: 0, stderr: '' }, 'it is judged', { stdout });
  });

/** Runs the bench as on Windows, with these shell scripts for the system's tools. */
function asOnWindows(t, powershell) {
  const tools = { 'powershell.exe': powershell, taskkill: 'kill -9 "$2"' };
  const folder = t.testdir({
    ...Object.fromEntries(Object.entries(tools).map(([name, script]) => [name, `#!/bin/sh\n${script}\n`])),
    'windows.cjs': `require('node:child_process'); Object.defineProperty(process, 'platform', { value: 'win32' });`,
  });
  for (const name of Object.keys(tools)) chmodSync(join(folder, name), 0o755);
  const pidFile = join(folder, 'pid');
  const bench = start(['conformance', '--launch', `echo $$ > "${pidFile}"; exec sleep 900`], {
    PATH: folder + delimiter + process.env.PATH,
    NODE_OPTIONS: `--require "${join(folder, 'windows.cjs')}"`,
    comspec: '/bin/sh',
    PID_FILE: pidFile,
  });
  return { pidFile, ended: finish(bench) };
}

const BLOCKED = 'echo "This program is blocked by group policy." >&2; exit 1';
const NAMES_POWERSHELL = { status: 3, stderr: /needs powershell\.exe.*blocked by group policy/ };

t.test('where PowerShell cannot run, that is the cause, and nothing is started', UNIX_ONLY, async (t) => {
  const { pidFile, ended } = asOnWindows(t, BLOCKED);
  t.match(await ended, NAMES_POWERSHELL);
  t.notOk(existsSync(pidFile));
});

t.test('where it fails later, the server is still ended', UNIX_ONLY, async (t) => {
  const untilTheStart = `[ -e "$0.ran" ] || { : > "$0.ran"; echo 4 0 1; exit; }
    until [ -s "$PID_FILE" ]; do sleep 0.01; done`;
  const { pidFile, ended } = asOnWindows(t, `${untilTheStart}\n${BLOCKED}`);
  t.match(await ended, NAMES_POWERSHELL);
  t.notOk(isAlive(Number(readFileSync(pidFile, 'utf8'))));
});
