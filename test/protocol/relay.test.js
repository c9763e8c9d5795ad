import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { Relay } from '#protocol/relay';

const host = '127.0.0.1';

/** Both ends of one connection through a relay. */
async function joined(t) {
  const server = createServer({ allowHalfOpen: true }).listen(0, host);
  await once(server, 'listening');
  const events = [];
  const relay = new Relay({ host, port: server.address().port }, { onEvent: (event) => events.push(event) });
  await once(relay.server.listen(0, host), 'listening');
  const client = connect({ host, port: relay.port, allowHalfOpen: true });
  const [served] = await once(server, 'connection');
  t.teardown(() => {
    for (const socket of [client, served]) socket.on('error', () => {}).destroy();
    relay.close();
    server.close();
  });
  return { client, served, events };
}

const untilEnd = (socket) => buffer(socket.iterator({ destroyOnReturn: false }));

t.test('every byte arrives, and a server can answer a client that has finished writing', async (t) => {
  const { client, served, events } = await joined(t);
  const [question, answer] = [randomBytes(300_000), randomBytes(300_000)];
  client.end(question);
  t.ok(question.equals(await untilEnd(served)));
  served.end(answer);
  t.ok(answer.equals(await untilEnd(client)));
  t.strictSame(
    [...new Set(events.map(({ direction }) => direction))],
    ['opened', 'sent', 'left', 'received', 'closed'],
  );
});

t.test('a reset arrives as a reset', async (t) => {
  const { client, served } = await joined(t);
  served.write('bye');
  await once(client, 'data');
  served.resetAndDestroy();
  t.equal((await once(client, 'error'))[0].code, 'ECONNRESET');
});

t.test('a client that does not read holds the server back', async (t) => {
  const { client, served, events } = await joined(t);
  const all = 64 * 1024 * 1024;
  served.end(Buffer.alloc(all));
  for (let seen = -1; seen < events.length; await sleep(100)) seen = events.length;
  t.ok(events.reduce((sum, { bytes }) => sum + bytes.length, 0) < all / 2);
  t.equal((await untilEnd(client)).length, all);
});
