import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'libsql';
import t from 'tap';
import { announcement } from '#reference-server/ruleta/announcement';
import { say } from '#text/messages';
import { greeted, loggedIn, PHRASE, serverFor } from './line-client.js';

const MAIN = fileURLToPath(import.meta.resolve('#cli/main'));
const env = { ...process.env, LC_ALL: 'C', NODE_OPTIONS: '' };
const NO_SIGNALS = process.platform === 'win32' && 'Windows cannot send a catchable signal to a child';
const folder = t.testdir({
  'proverbs.txt': `\ufeff${PHRASE}\r\n`,
  'policy.yaml': 'format: 1\nfigures:\n  ceiling: 7\n',
});

/** Resolves once the server is up, or has ended. */
async function serve(t, ...args) {
  const child = spawn(process.execPath, [MAIN, 'serve', '--port', '0', ...args], { env, cwd: folder });
  const run = { child, output: '', exit: once(child, 'close') };
  t.teardown(() => child.kill('SIGKILL'));
  const up = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        run.output += text;
        if (run.output.includes('Ctrl-C')) resolve();
      });
    }
  });
  await Promise.race([up, run.exit]);
  return Object.assign(run, { host: '127.0.0.1', port: Number(/127.0.0.1:(\d+)/.exec(run.output)?.[1]) });
}

t.test('what was acknowledged survives a kill, and no password is kept or logged', async (t) => {
  const first = await serve(t, '--proverbs', 'proverbs.txt', '--policy', 'policy.yaml', '--verbose');
  t.match(first.output, /Clients at once: 7. Proverbs: 1\..*--host 0.0.0.0 \(IPv4\) or --host ::/s);
  const ana = await greeted(first);
  await ana.ask(
    'REGISTRO -u ana -p secreto',
    'USUARIO secreto',
    'USUARIO ana',
    'PASWORD secreto',
    'PASSWORD secreto',
  );
  t.match((await ana.ask('PARTIDA-INDIVIDUAL', `RESOLVER ${PHRASE}`)).at(-1), /total: 150/);
  ana.socket.on('error', () => {});
  first.child.kill('SIGKILL');
  await first.exit;

  const file = join(folder, 'ruleta-accounts.db');
  t.match(first.output, 'logs in as ana');
  t.notMatch(first.output + readFileSync(file, 'latin1'), 'secreto');
  t.match(readFileSync(file, 'latin1'), '$argon2id$v=19$m=19456,t=2,p=1$');
  if (process.platform !== 'win32') t.equal(statSync(file).mode & 0o777, 0o600);

  const again = await greeted(await serve(t));
  t.match(await again.ask('USUARIO ana', 'PASSWORD no', 'PASSWORD secreto'), [
    /correcto/,
    /^-Err/,
    /validado/,
  ]);
  t.match((await again.ask('PARTIDA-INDIVIDUAL', 'RESOLVER no')).slice(-3), [/: 1$/, /: 1$/, /: 150$/]);
  await again.drop();
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  t.test(`${signal} closes it cleanly`, { skip: NO_SIGNALS }, async (t) => {
    const server = await serve(t, '--data', `${signal}.db`);
    const ana = await loggedIn(server, 'ana');
    server.child.kill(signal);
    t.same([await ana.line(), await ana.line()], ['-Err. El servidor se cierra', undefined]);
    t.same(await server.exit, [0, null]);
    t.match(server.output, /Stopped.\n$/);
  });
}

t.test('a busy port is explained, and no data file is made', async (t) => {
  const { port } = await serverFor(t);
  const server = await serve(t, '--port', String(port), '--data', 'unmade.db', '--lang', 'es');
  t.same(await server.exit, [2, null]);
  t.match(server.output, `El puerto ${port} está ocupado`);
  t.notOk(existsSync(join(folder, 'unmade.db')));
});

t.test('of many who ask for a name at once, one gets it', async (t) => {
  const server = await serverFor(t, { dataFile: join(folder, 'race.db') });
  const clients = await Promise.all(Array.from({ length: 6 }, () => greeted(server)));
  const answers = await Promise.all(clients.map((client, i) => client.ask(`REGISTRO -u o'ñ;-- -p k${i}`)));
  const winners = answers.flatMap(([answer], i) => (answer.startsWith('+Ok.') ? [i] : []));
  t.equal(winners.length, 1);
  t.match(await clients[0].ask("USUARIO o'ñ;--", `PASSWORD k${winners[0]}`), [/correcto/, /validado/]);
});

t.test('a data file that cannot be used is explained and left untouched', async (t) => {
  const good = join(folder, 'good.db');
  await (await serverFor(t, { dataFile: good })).close();
  const sound = readFileSync(good);
  const newer = Buffer.from(sound);
  newer.writeUInt32BE(2, 60);
  const foreign = new Database(join(folder, 'foreign.db'));
  foreign.exec('CREATE TABLE notes (text)');
  foreign.close();

  const files = [
    [Buffer.from('ana;secreto\n'), /not an accounts file/],
    [Buffer.from('x'), /not an accounts file/],
    [readFileSync(join(folder, 'foreign.db')), /not an accounts file/],
    [newer, /newer version/],
    [sound.subarray(0, 5000), /is damaged/],
    [Buffer.from(sound).fill(0xee, 4096), /is damaged/],
  ];
  for (const [index, [bytes, explanation]] of files.entries()) {
    const dataFile = join(folder, `bad${index}.db`);
    writeFileSync(dataFile, bytes);
    await t.rejects(serverFor(t, { dataFile }), explanation);
    t.ok(readFileSync(dataFile).equals(bytes));
  }
  await t.rejects(serverFor(t, { dataFile: join(folder, 'absent', 'a.db') }), /folder for .* does not exist/);
});

const hasIPv6 = Object.values(networkInterfaces()).some((list) =>
  list.some(({ address }) => address === '::1'),
);
t.test('IPv6', { skip: !hasIPv6 && 'this machine has no IPv6 loopback' }, async (t) => {
  t.equal((await greeted(await serverFor(t, { host: '::1' }))).greeting, '+Ok. Usuario conectado');
});

t.test('an open server warns that passwords travel in the clear', async (t) => {
  const said = (host) =>
    announcement({ host, port: 7 }, { dataFile: 'a' })
      .map((line) => say(line, 'en'))
      .join();
  t.match(said('192.0.2.7'), /unencrypted.*play 192.0.2.7:7/);
  t.match(said('::1'), /Only this machine.*play \[::1\]:7/);
});
