import { once } from 'node:events';
import net from 'node:net';
import t from 'tap';
import { Journal } from '#protocol/journal';
import { LineClient } from '#protocol/line-client';

const BRIEF_MS = 100;

/** A client of a server that treats each connection as `serve` does. */
async function clientOf(t, serve, options = {}) {
  const server = net.createServer((socket) => serve(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const target = { host: '127.0.0.1', port: server.address().port };
  const client = await LineClient.connect({ target, timeoutMs: 10_000, name: 'A', ...options });
  t.teardown(async () => {
    client.reset();
    server.close();
  });
  return client;
}

const echo = (socket) => socket.pipe(socket);

t.test('waits for lines by count and by content, and keeps the rest', async (t) => {
  const client = await clientOf(t, (socket) => socket.write('one\r\n\ntwo\nthree\nfour\nfive\n'));
  t.same((await client.next(2)).lines, ['one', '']);
  const found = await client.until(/^thr/);
  t.match(found, { lines: ['two', 'three'], line: 'three', missing: undefined });
  t.match(found.events, [{ direction: 'received' }], 'a queued line still has its evidence');
  t.equal((await client.until('four')).line, 'four');
  t.same(client.drain().lines, ['five']);
});

t.test('writes and reads in the given line end and encoding, and logs the bytes', async (t) => {
  const log = [];
  const client = await clientOf(t, echo, { lineEnd: '\0', encoding: 'windows-1252', log });
  t.equal((await client.ask('añ\no')).line, 'añ\no');
  t.same(
    log.map(({ direction, bytes }) => `${direction} ${bytes.toString('hex')}`),
    ['opened ', 'sent 61f10a6f00', 'received 61f10a6f00'],
  );
});

t.test('joins a character that is split between two reads', async (t) => {
  const client = await clientOf(t, echo);
  client.sendRaw(Buffer.of(0x61, 0xc3));
  await client.connection.changed(performance.now() + 10_000);
  t.match(client.drain(), { missing: 'partial', partial: 'a' });
  client.sendRaw(Buffer.of(0xb1, 0x0a));
  t.equal((await client.next()).line, 'añ');
});

t.test('says why a line is missing', async (t) => {
  t.equal((await (await clientOf(t, () => {})).next(1, BRIEF_MS)).missing, 'silence');
  const closing = await clientOf(t, (socket) => socket.end('bye\nhal'));
  t.match(await closing.untilClosed(), { missing: 'closed', lines: ['bye'], partial: 'hal' });
  const resetting = await clientOf(t, (socket) => socket.once('data', () => socket.resetAndDestroy()));
  t.equal((await resetting.ask('hello')).missing, 'reset');
});

t.test('gives up on a flood', async (t) => {
  const client = await clientOf(t, (socket) => {
    const timer = setInterval(() => socket.write('noise\n'.repeat(5000)), 1);
    socket.on('close', () => clearInterval(timer));
  });
  t.equal((await client.until('never')).missing, 'flooded');
});

t.test('tells the journal what a death should be put down to', async (t) => {
  const journal = new Journal();
  const serve = (socket) =>
    socket.on('data', (data) => (/BOOM/.test(data) ? socket.end() : socket.write('ok\n')));
  const client = await clientOf(t, serve, { journal, phase: () => 'lobby' });
  await client.ask('PING');
  await client.ask('BOOM now');
  t.match(journal, { opened: 1, served: 1, losses: 1 });
  t.match(journal.suspect('died'), { text: 'BOOM now', situation: 'BOOM@lobby', client: 'A' });
});
