// Installs the bench as its users do, in a temporary folder. It needs git, and npm's cache or registry.
import { exec } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import t from 'tap';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const NOT_SOURCE = ['node_modules', 'dist', '.git', '.tap'];
/** What `npm test` and tap tell their children about this checkout. */
const OF_THIS_RUN = /^(NODE_OPTIONS|npm_config_(local_prefix|global_prefix|prefix)|npm_package_.*)$/i;

t.setTimeout(600_000);

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ruleta-bench-')));
t.teardown(() => rmSync(scratch, { recursive: true, force: true }));

const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !OF_THIS_RUN.test(name) && !name.startsWith('GIT_')),
  ),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};

async function run(command, cwd = scratch) {
  return (await promisify(exec)(command, { cwd, env })).stdout;
}

/** Packing builds, so it happens in a copy: other tests are using the checkout's dist/. */
function copyOfSource(name) {
  const copy = join(scratch, name);
  cpSync(CHECKOUT, copy, { recursive: true, filter: (path) => !NOT_SOURCE.includes(basename(path)) });
  return copy;
}

async function installsAndGrades(t, name, source) {
  const prefix = join(scratch, `${name}-prefix`);
  await run(`npm install --global --install-links --prefix "${prefix}" "${source}"`);
  const bench = join(prefix, process.platform === 'win32' ? '' : 'bin', 'ruleta-bench');
  const report = await run(`"${bench}" conformance --lang en --json ${name}.json`);
  t.match(report, 'Grade: 80 out of 80');
  t.has(JSON.parse(readFileSync(join(scratch, `${name}.json`), 'utf8')), {
    grade: { points: 80, outOf: 80 },
  });
  // The server deals from one data file, and the solver knows the phrase from the other.
  t.match(await run(`"${bench}" bots --games 5 --lang en`), /In the book/i);
}

t.test('from the packed tarball', async (t) => {
  const copy = copyOfSource('packed');
  symlinkSync(join(CHECKOUT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  const [{ filename, files }] = JSON.parse(await run('npm pack --json', copy));
  const contents = new Set(files.map(({ path }) => path.split('/')[0]));
  t.same([...contents].filter((name) => !name.endsWith('.md')).sort(), [
    'LICENSE',
    'data',
    'dist',
    'docs',
    'examples',
    'package.json',
  ]);
  await installsAndGrades(t, 'tarball', join(copy, filename));
});

t.test('from a git URL', async (t) => {
  const copy = copyOfSource('repository');
  const settings = '-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false';
  await run(`git init --quiet && git add --all && git ${settings} commit --quiet --message Snapshot`, copy);
  await installsAndGrades(t, 'git', `git+${pathToFileURL(copy)}`);
});
