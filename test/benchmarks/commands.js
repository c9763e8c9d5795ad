// Times every command against the last release: the best of a few runs, in processor time and by the clock.
// Usage: npm run bench -- commands [--release FOLDER] [COMMAND...]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CHECKOUT, releaseAndNames } from './release.js';

const MOST_RUNS = 7;
const ENOUGH_MS = 4000;
const TELL_USAGE = `data:text/javascript,${encodeURIComponent(`import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.cpuUsage())));`)}`;

/** In this order: `report` reads what `conformance` wrote. */
const COMMANDS = [
  '--help',
  'conformance --help',
  'conformance --list',
  'conformance --game rps --list',
  'conformance --only login.password/wrong',
  'conformance --seed 1 --json run.json',
  ...['rps', 'connect4', 'memory', 'morpion', 'pong'].map((game) => `conformance --game ${game} --seed 1`),
  'report run.json',
  'report run.json --policy strict --html run.html',
  'fuzz --seed 1 --runs 20',
  'fuzz --game connect4 --seed 1 --runs 20',
  'load --seed 1 --duration 2',
  'bots --seed 1 --pause 0',
  'bots --seed 1 --mode group --games 200',
  'bots --game connect4 --seed 1 --games 10',
];

const folder = mkdtempSync(join(tmpdir(), 'ruleta-commands-'));
process.once('exit', () => rmSync(folder, { recursive: true }));

function time(checkout, command) {
  const words = ['--import', TELL_USAGE, join(checkout, 'dist/cli/main.js'), ...command.split(' ')];
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, words, {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  const clock = performance.now() - start;
  if (status > 1) throw new Error(`${command} ended with ${status} in ${checkout}: ${output[2]}`);
  const { user, system } = JSON.parse(output[3]);
  return { clock, processor: (user + system) / 1000 };
}

function compared(pairs, measure) {
  const [before, now] = [0, 1].map((side) => Math.min(...pairs.map((pair) => pair[side][measure])));
  return `${before.toFixed(0)} → ${now.toFixed(0)} ms, ${(before / now).toFixed(1)}×`.padEnd(28);
}

const { release, names } = releaseAndNames();
const isWanted = (command) => names.length === 0 || names.some((name) => command.includes(name));
console.log(`${'Processor'.padEnd(28)}${'Clock'.padEnd(28)}Command`);
for (const command of COMMANDS.filter(isWanted)) {
  const pairs = [];
  for (const start = performance.now(); pairs.length < MOST_RUNS && performance.now() - start < ENOUGH_MS; )
    pairs.push([time(release, command), time(CHECKOUT, command)]);
  console.log(compared(pairs, 'processor') + compared(pairs, 'clock') + command);
}
