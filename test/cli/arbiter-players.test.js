import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { arbiter, tampered } from '../bots/arbiter/rig.js';
import { finish, run } from '../support/cli.js';

const MAIN = fileURLToPath(import.meta.resolve('#cli/main'));

t.test('a script saved on Windows plays rps against a bot, in Spanish', async (t) => {
  const args = ['play', '--game', 'rps', '--option', 'rounds=2', '--rival', 'constant', '--name', 'Íñigo'];
  const child = spawn(process.execPath, [MAIN, ...args, '--chat-port', '0', '--lang', 'es']);
  child.stdin.end('\ufeff/di hola\r\n\r\npapel\r\npa\r\n/salir\r\n');
  t.match(await finish(child), {
    status: 0,
    stdout: /<bot1> Hola, Íñigo.*¡Has ganado, Íñigo!/s,
    stderr: /^No has dado ninguna dirección[^\n]*\n$/,
  });
});

t.test('bots write their games and their table, and a seed repeats them', async (t) => {
  const args = [
    'bots',
    '--game',
    'memory',
    '--strategy',
    'recall,random',
    '--seed',
    '5',
    '--watch',
    '--json',
    '-',
  ];
  const [first, second] = await Promise.all([1, 2].map(() => run([...args, '--timeout', '60000'])));
  t.match(first, { status: 0, stderr: /bot1 opens.*│ recall +│ +2 │ +2 │.*Games finished: 2 of 2/s });
  const record = JSON.parse(first.stdout);
  t.match(record, { seed: 5, stopped: null, standings: [{ won: 2 }, { strategy: 'random', lost: 2 }] });
  t.same(JSON.parse(second.stdout).games, record.games);
});

t.test('what is not an arbiter cannot be reached, and one that dies has failed', async (t) => {
  const server = await arbiter(t, 'rps');
  const at = async (rewrite) => `127.0.0.1:${(await tampered(t, server, rewrite)).port}`;
  const flags = ['--game', 'rps', '--timeout', '60000'];
  t.match(await run(['play', await at(() => '+Ok. Usuario conectado'), ...flags]), {
    status: 3,
    stderr: /is not an arbiter/,
  });
  t.match(await run(['bots', await at((line) => line.replace(/MOVED.*/, 'BYE')), ...flags]), {
    status: 1,
    stdout: /Games finished: 0 of 1.\nThe server closed the connection/,
  });
});

t.test('flags that cannot work are refused, with the cause', async (t) => {
  const refused = [
    [['bots', '--game', 'memory', '--strategy', 'predict'], /It takes: recall or random/],
    [['bots', '--game', 'rps', '--table', '1'], /give its address/],
    [['play', '--game', 'rps', '--option', 'rounds=1\nQUIT'], /takes key=number/],
    [['play', '--game', 'memory', '--option', 'size=5'], /in steps of 2/],
    [['play', '--game', 'rps', '--rival', 'recall'], /--rival does not take/],
  ];
  for (const [args, stderr] of refused) t.match(await run(args), { status: 2, stderr });
});
