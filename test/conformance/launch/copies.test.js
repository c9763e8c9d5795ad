import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { Copies } from '#conformance/launch/copies';
import { launchServer } from '#conformance/launch/launch-server';
import { LineClient } from '#protocol/line-client';

const hasNamespaces = spawnSync('unshare', ['-rnmpf', '--mount-proc', 'ip', 'link']).status === 0;
const WITH_NAMESPACES = { skip: !hasNamespaces && 'this system gives no namespaces' };

/** Keeps every line in a file beside itself, and answers with them all. */
const SERVER = `
const { appendFileSync, readFileSync } = require('node:fs');
require('node:net').createServer((socket) => socket.on('error', () => {}).on('data', (line) => {
  if (line.includes('die')) throw new Error('asked to');
  appendFileSync(__dirname + '/kept', line.toString().trim());
  socket.write(readFileSync(__dirname + '/kept') + '\\n');
})).listen(0, '127.0.0.1');
if (process.argv[2] === 'spin') (function spin() { setImmediate(spin); })();`;

async function launch(t, most, argument = '') {
  const folder = t.testdir({ 'server.cjs': SERVER });
  const command = `"${process.execPath}" "${join(folder, 'server.cjs')}" ${argument}`;
  const signature = { questions: [], matches: () => true };
  const original = await launchServer(command, { preferredPort: 1, signature });
  const copies = new Copies(command, original, most);
  t.teardown(() => Promise.all([copies.stop(), original.stop()]));
  return { folder, original, copies };
}

async function ask(target, line) {
  const client = await LineClient.connect({ target, name: 'A', timeoutMs: 20_000 });
  const answer = await client.ask(line);
  await client.close();
  return answer.line;
}

t.test('each copy has the files to itself, and dies alone', WITH_NAMESPACES, async (t) => {
  const { folder, original, copies } = await launch(t, 1);
  t.equal(await ask(original.target, 'a'), 'a');
  t.equal(await copies.add(), undefined, 'none while the original can write');
  t.equal(await copies.replaceOriginal(async () => false), undefined);
  t.equal(await ask(original.target, ''), 'a', 'a copy that does not work leaves it running');
  const first = await copies.replaceOriginal(async () => true);
  await t.rejects(ask(original.target, 'z'), { code: 'ECONNREFUSED' });
  const second = await copies.add();
  t.equal(await copies.add(), undefined, 'no more than were allowed');
  t.same([await ask(first.target, 'b'), await ask(second.target, 'c')], ['ab', 'ac']);
  t.equal(readFileSync(join(folder, 'kept'), 'utf8'), 'a');

  await ask(first.target, 'die');
  t.equal(await ask(second.target, 'd'), 'acd');
  await t.rejects(ask(first.target, 'e'), { code: 'ECONNREFUSED' });
  t.match(first.output, 'asked to');
  t.equal(await ask(await first.start(), 'f'), 'abf');

  const client = await LineClient.connect({ target: second.target, name: 'B', timeoutMs: 20_000 });
  await copies.stop();
  t.not((await client.next()).missing, 'silence', 'the server ends with its copy');
  await t.rejects(ask(second.target, 'g'));
});

t.test('a server that spins gets no copies', WITH_NAMESPACES, async (t) => {
  const { copies } = await launch(t, 2, 'spin');
  t.equal(await copies.replaceOriginal(async () => true), undefined);
});
