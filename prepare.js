// Builds dist/ whenever npm installs or packs this folder.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const COMPILER = 'node_modules/typescript/bin/tsc';
/** The outer command's settings reach a script as variables, and would make this install global too. */
const OUTER_SETTINGS = /^npm_config_(global|location|prefix|omit|production|dry_run)$/i;

function runNode(args) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_SETTINGS.test(name)));
  // Standard output belongs to npm, which may be printing JSON on it.
  const { status } = spawnSync(process.execPath, args, {
    env,
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(status ?? 1);
}

// A global install from a git URL comes here with no dependencies installed.
if (!existsSync(COMPILER)) {
  runNode([
    process.env.npm_execpath,
    'install',
    '--include=dev',
    '--ignore-scripts',
    '--no-save',
    '--no-audit',
    '--no-fund',
  ]);
}
// Whoever installs needs the files, and checking their types would take most of the time.
runNode([COMPILER, '--noCheck']);
