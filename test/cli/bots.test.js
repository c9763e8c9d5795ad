import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { loggedIn } from '../reference-server/line-client.js';
import { listen } from '../servers/base/listen.js';

const MAIN = fileURLToPath(import.meta.resolve('#cli/main'));
const SERVERS = fileURLToPath(new URL('../servers/run.js', import.meta.url));
const env = { ...process.env, LC_ALL: 'C', NODE_OPTIONS: '', npm_lifecycle_event: '' };
const PHRASE = 'El molinero pinta su barca de noche';

t.jobs = 2;
t.setTimeout(180_000);

/** `shows` resolves to the first match of a pattern in the standard output. */
function bots(...args) {
  const child = spawn(process.execPath, [MAIN, 'bots', ...args], { env });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return {
    child,
    ended: once(child, 'close').then(([status]) => ({ status, ...output })),
    async shows(pattern) {
      while (!pattern.test(output.stdout)) await once(child.stdout, 'data');
      return pattern.exec(output.stdout);
    },
  };
}

const proverbFile = (t) => join(t.testdir({ 'list.txt': `${PHRASE}\n` }), 'list.txt');

t.test('one game is shown move by move, in plain text in a pipe', async (t) => {
  const { status, stdout } = await bots('--proverbs', proverbFile(t), '--strategy', 'frequency').ended;
  t.equal(status, 0);
  t.match(stdout, /frequency +E ×4 +E- -----e-- ----- -- ----- -e ----e\n +↳ number 1 by frequency/);
  t.match(stdout, `RESOLVER ${PHRASE}`);
  t.match(stdout, /│ +in the book +│ +1 │ +[\d.]+ │ +100\.0% │/);
  t.notMatch(stdout, '\x1b');
});

t.test('--json - leaves standard output to the record', async (t) => {
  const flags =
    '--mode group --games 3 --strategy adaptive,frequency --strategy frequency --lang es --json -';
  const { status, stdout, stderr } = await bots(...flags.split(' '), '--seed', '1').ended;
  const record = JSON.parse(stdout);
  t.equal(status, 0);
  t.has(record, { format: 1, command: 'bots', subject: 'reference', seed: 1, stopped: null });
  t.has(record.standings, [
    { strategy: 'adaptive', games: 3 },
    { strategy: 'frequency', games: 6 },
  ]);
  t.match(record.texts[record.games[0].moves[0].reason.key], { en: String, es: String });
  t.match(stderr, /Estrategia.*Ganadas[\s\S]*Partidas terminadas: 3 de 3/);
});

t.test('a person is told where to join, and wins', async (t) => {
  const run = bots('--mode', 'group', '--bots', '2', '--pause', '0', '--proverbs', proverbFile(t));
  const [, port] = await run.shows(/Join now.*ruleta-bench play 127\.0\.0\.1:(\d+).*PARTIDA-GRUPO/);
  const person = await loggedIn({ host: '127.0.0.1', port: Number(port) }, 'ana');
  await person.ask('PARTIDA-GRUPO');
  await run.shows(/Waiting for a person/);
  await person.ask(`RESOLVER ${PHRASE}`);
  t.match(await run.ended, { status: 0, stdout: /Game 1: won by person/ });
});

t.test('Ctrl-C gives the table so far', { skip: process.platform === 'win32' }, async (t) => {
  const run = bots('--games', '10000', '--bots', '5');
  await run.shows(/Game \d+: /);
  run.child.kill('SIGINT');
  t.match(await run.ended, { status: 0, stdout: /│ adaptive [\s\S]*finished: \d+ of 10000.*\nInterrupted/ });
});

t.test('a launched server that dies exits with 1, and keeps the games before', async (t) => {
  const launch = `"${process.execPath}" "${SERVERS}" server.survives/second-game`;
  const { ended } = bots('--launch', launch, '--games', '3');
  t.match(await ended, { status: 1, stdout: /finished: 1 of 3[\s\S]*The server has died/ });
});

t.test('a server that cannot be reached exits with 3', async (t) => {
  const { port, close } = await listen(0, () => {});
  await close();
  t.match(await bots(`127.0.0.1:${port}`).ended, { status: 3, stdout: new RegExp(`0 of 1.\\n.*${port}`) });
});

t.test('wrong usage exits with 2', async (t) => {
  const mistakes = [
    ['--strategy adaptive,clever', /does not take "clever". It takes: adaptive or frequency/],
    ['--bots 51', /more than the 50 clients/],
    ['--proverbs no-such-file.txt', /no-such-file/],
  ];
  for (const [words, stderr] of mistakes)
    t.match(await bots(...words.split(' ')).ended, { status: 2, stderr });
});
