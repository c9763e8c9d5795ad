import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { MEGABYTE } from '#conformance/class/limits';
import { isInSight, sharesFor } from '#conformance/class/sandbox/mounts';
import { remedyFor } from '#conformance/class/sandbox/open-sandbox';
import { findJdk, onPath } from '#conformance/class/tools';
import { linux } from '#conformance/launch/linux';
import { say } from '#text/messages';
import { writeTree } from '../../support/archives.js';
import { run } from '../../support/cli.js';
import { needing, scratchFolder, tryOut } from '../../support/sandbox.js';

t.setTimeout(300_000);

const NOBODY = 65534;
const LISTEN = "require('net').createServer().listen(2050, '127.0.0.1');";
const building = (t, build, limits) => tryOut(t, { 'a.txt': '' }, { build, launch: 'true' }, limits);
const running = (t, code, limits) => tryOut(t, { 'a.js': code }, { launch: 'node a.js' }, limits);

t.test('it sees its own files and the system, and nothing of the teacher’s', needing(), async (t) => {
  const folder = scratchFolder(t);
  chmodSync(folder, 0o777);
  writeFileSync(join(folder, 'marks.txt'), 'the marks', { mode: 0o666 });
  process.env.TEACHERS_NOTE = 'the note';
  const { log } = await building(
    t,
    `ls; cat ${folder}/marks.txt; echo x > ${folder}/planted; env; cat /proc/1/environ; echo; echo "tmp: $(ls /tmp)."
     echo "shm: $(ls /dev/shm)."; echo "user: $(id -u)"; grep CapEff /proc/self/status; cat /proc/[0-9]*/comm`,
  );
  t.match(log, /^a\.txt$/m);
  t.notMatch(log, /the marks|the note/);
  t.notOk(existsSync(join(folder, 'planted')));
  t.match(log, /^tmp: \.\nshm: \.\nuser: 1000\nCapEff:\t0+$/m);
  t.notMatch(log, /^(node|MainThread)$/m, 'nor the judge’s processes');
  t.match(
    (await building(t, 'grep -E " /(usr|dev)? " /proc/mounts | cut -d" " -f4 | cut -c1-2')).log,
    /^(ro\n){3}$/,
  );
});

t.test('it has a loopback of its own, and no other network', needing(), async (t) => {
  let visits = 0;
  const outside = createServer((socket) => socket.destroy(void visits++)).listen(0, '127.0.0.1');
  await once(outside, 'listening');
  t.teardown(() => outside.close());
  const { started } = await running(
    t,
    `console.log(Object.keys(require('os').networkInterfaces()).join());
     require('net').connect(${outside.address().port}, '127.0.0.1').on('error', (error) => { console.log(error.code); ${LISTEN} });`,
  );
  t.equal(started.output, 'lo\nECONNREFUSED\n');
  t.equal(visits, 0);
});

t.test('memory, tasks and disk are limited', needing(), async (t) => {
  const holding = (megabytes) =>
    `global.held = Buffer.alloc(${megabytes * MEGABYTE}, 1); setInterval(() => {}, 1000);`;
  const memory = { memoryBytes: 60 * MEGABYTE };
  t.match(await running(t, holding(100), memory), { status: 'over-limit', reason: /more than 60 MB/ });
  t.ok((await running(t, holding(5) + LISTEN, memory)).started, 'a modest server runs');

  const sharing = (work) =>
    `perl -e '$held = "x" x ${10 * MEGABYTE}; fork for 1..4; ${work}; sleep 1; 1 while wait > 0'`;
  t.not((await building(t, sharing(''), memory)).status, 'over-limit', 'forks share their pages');
  t.match(await building(t, sharing('$held =~ tr/x/y/; sleep 20'), memory), { reason: /more than 60 MB/ });

  const forking = 'for n in $(seq 30); do sleep 30 & done; wait';
  t.match(await building(t, `(${forking}) & sleep 20`, { tasks: 20 }), {
    status: 'over-limit',
    reason: /20 processes/,
  });
  t.match((await building(t, forking, { tasks: 20 })).reason, /build failed|20 processes/);

  const filling = await building(t, 'head -c 3000000 /dev/zero > big', { diskBytes: 2 * MEGABYTE });
  t.match(filling, { status: 'over-limit', reason: /holds 2 MB/ });
});

t.test('a copy of the server is confined and limited as the server is', needing(), async (t) => {
  const server = `const held = [];
    require('net').createServer((socket) => socket.on('error', () => {}).on('data', (line) => {
      if (Number(line)) held.push(Buffer.alloc(Number(line) * ${MEGABYTE}, 1));
      const said = require('child_process').execSync(Number(line) ? 'sleep 0.5' : String(line));
      socket.write(String(said).replaceAll('\\n', ' ') + '\\n');
    })).listen(2050, '127.0.0.1');`;
  const answers = join(scratchFolder(t), 'answers.json');
  const judge = [
    process.execPath,
    fileURLToPath(new URL('copying-judge.js', import.meta.url)),
    '--answers',
    answers,
  ];
  const asking = (...lines) =>
    tryOut(
      t,
      { 'a.js': server },
      { launch: 'node a.js' },
      { memoryBytes: 150 * MEGABYTE },
      { judge: [...judge, ...lines] },
    );
  const look =
    'ls . / /dev/shm; id -u; env; grep CapEff /proc/self/status; touch mine; unshare --user true || echo refused; cat /proc/[0-9]*/comm';

  t.not((await asking(look, look, '80', '80')).status, 'over-limit', 'each has the limit to itself');
  const [original, copy] = JSON.parse(readFileSync(answers, 'utf8'));
  t.match(original, /^\.: a\.js .* refused /);
  t.equal(copy, original);
  t.match(await asking('true', '200'), { status: 'over-limit', reason: /more than 150 MB/ });
});

t.test('time and output are limited, and nothing is left running', needing(), async (t) => {
  const mark = `9${process.pid}`;
  const hung = await building(t, `echo first; seq 300000; setsid sleep ${mark} & sleep ${mark}`, {
    buildMs: 1500,
  });
  t.equal(hung.status, 'did-not-build');
  t.match(hung.steps[0].failure.key, /slow/);
  t.ok(hung.log.length < 20_000);
  const commandOf = (pid) => existsSync(`/proc/${pid}`) && spawnSync('cat', [`/proc/${pid}/cmdline`]).stdout;
  const sleepers = linux.processes().filter(({ pid }) => String(commandOf(pid)) === `sleep\0${mark}\0`);
  t.strictSame(sleepers, []);
  t.match(await running(t, 'setInterval(() => {}, 1000)', { startMs: 300 }), {
    status: 'did-not-start',
    reason: /no TCP port/,
  });
});

t.test('threads that spin give way to the other submissions', needing(), async (t) => {
  const lowest = 'for p in $pids; do cut -d" " -f19 /proc/$p/stat; done | grep -c 19';
  const script = `for n in 1 2 3 4; do (while :; do :; done) & pids="$pids $!"; done
    for n in $(seq 200); do [ "$(${lowest})" = 0 ] || break; sleep 0.2; done; ${lowest}`;
  t.match((await building(t, script)).log, getPriority() < 19 ? /^1$/m : /^4$/m);
});

t.test('a link that a build plants leads the bench nowhere', needing(), async (t) => {
  const target = join(scratchFolder(t), 'Servidor.java');
  const content = '\ufeffclass Servidor { public static void main(String[] a) { ServerSocket s; } }';
  writeFileSync(target, content);
  const { status } = await tryOut(t, { 'a.txt': '' }, { build: `ln -s ${target} .; mkfifo b.py` });
  t.equal(status, 'no-server');
  t.equal(readFileSync(target, 'utf8'), content);

  const folder = scratchFolder(t);
  await tryOut(t, { 's.c': 'int main() { listen( }' }, { build: `ln -s ${folder} .build` });
  t.equal(statSync(folder).mode & 0o777, 0o700);
});

t.test('what lies among the shared folders is known to be in sight', async (t) => {
  const shares = [{ from: '/srv/libs', at: '/opt/libs' }];
  const paths = ['/usr/local/class', '/srv/libs/grades', '/usr/src/app', '/srv/libs2', '/home/class'];
  t.strictSame(
    paths.filter((path) => isInSight(path, shares)),
    paths.slice(0, 2),
  );
});

t.test('each command has a small empty /tmp, and can make no user namespace', needing(), async (t) => {
  const { log } = await tryOut(
    t,
    { 'a.txt': '' },
    {
      build: 'touch /tmp/left; df -m --output=size /tmp /dev/shm; unshare --user true 2>&1 || echo refused',
      launch: 'echo "tmp: $(ls /tmp)."',
    },
  );
  t.match(log, /^ *64\n *64\n.*\nrefused\ntmp: \.$/m);
});

t.test('an old bubblewrap is enough, and the JDK is the one that JAVA_HOME names', needing(), async (t) => {
  const root = writeTree(scratchFolder(t), {
    'bin/bwrap': `#!/bin/sh
      for word; do case $word in --size|--disable-userns) echo "Unknown option $word"; exit 1;; esac; done
      exec ${onPath('bwrap')} "$@"`,
    'jdk/release': '',
    'jdk/bin/javac': '#!/bin/sh\necho "the compiler of $JAVA_HOME"; exit 1',
    'in/a/S.java': 'class S { void main() { ServerSocket s; } }',
  });
  for (const path of ['.', 'bin/bwrap', 'jdk/bin/javac']) chmodSync(join(root, path), 0o755);
  const env = { PATH: `${root}/bin:${process.env.PATH}`, JAVA_HOME: join(root, 'jdk') };
  const logOf = async (out, ...flags) => {
    await run(['grade', join(root, 'in'), '--out', join(root, out), ...flags], env);
    return readFileSync(join(root, out, 'a/log.html'), 'utf8');
  };
  t.match(await logOf('confined'), 'the compiler of /opt/java');
  t.match(await logOf('open', '--no-sandbox'), `the compiler of ${env.JAVA_HOME}`);
});

t.test('a JDK is found on the PATH, also behind a version manager', needing(), async (t) => {
  const root = scratchFolder(t);
  const jdk = join(root, 'jdk');
  writeTree(root, {
    'jdk/release': '',
    'jdk/bin/javac': '',
    'manager/bin/javac': `#!/bin/sh\necho "    java.home = ${jdk}" >&2`,
  });
  chmodSync(join(root, 'manager/bin/javac'), 0o755);
  t.equal(findJdk({ PATH: join(jdk, 'bin'), JAVA_HOME: join(root, 'gone') }), jdk);
  t.equal(findJdk({ PATH: join(root, 'manager/bin') }), jdk);
  t.equal(sharesFor('/usr/lib/jvm/second').javaHome, '/usr/lib/jvm/second');
});

t.test('under AppArmor’s restriction it gives the commands of the manual', async (t) => {
  const [, ...commands] = remedyFor('/usr/bin/bwrap', true).map((line) => say(line, 'en').trim());
  t.match(commands, [/^echo '.*userns.*' \| sudo tee /, /^sudo apparmor_parser -r /]);
  for (const page of ['teachers.md', 'es/profesorado.md'])
    t.match(readFileSync(new URL(`../../../docs/${page}`, import.meta.url), 'utf8'), commands.join('\n'));
  t.match(say(remedyFor(undefined, true)[0], 'en'), 'sudo apt install bubblewrap');
});

if (process.getuid?.() === 0) {
  const file = fileURLToPath(import.meta.url);
  const asNobody = (...args) =>
    spawnSync(process.execPath, args, {
      uid: NOBODY,
      gid: NOBODY,
      env: { PATH: '/usr/bin:/bin' },
      encoding: 'utf8',
    });
  const skip =
    needing().skip || (asNobody('--check', file).status !== 0 && 'only root can read this checkout');
  t.test('all of it holds without root', { skip }, async (t) => {
    const { status, stdout } = asNobody(file);
    t.equal(status, 0, undefined, { stdout });
    t.notMatch(stdout, '# SKIP');
  });
}
