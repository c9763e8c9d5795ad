import { once } from 'node:events';
import { createServer } from 'node:net';
import t from 'tap';
import { Connection } from '#protocol/connection';

const WAIT_MS = 500;

// The server shares the stall, as one on a starved machine does, and answers a moment after it.
const server = createServer((socket) => socket.once('data', () => socket.end('+Ok.\n')));
await once(server.listen(0, '127.0.0.1'), 'listening');
t.teardown(() => server.close());

const connection = await Connection.open(
  { host: '127.0.0.1', port: server.address().port },
  { name: 'A', framing: { send: 'lf', receive: 'stream', blockSize: 1 }, timeoutMs: 10_000, record() {} },
);
const changed = connection.changed(performance.now() + WAIT_MS);
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2 * WAIT_MS);
setTimeout(() => connection.write(Buffer.from('HOLA\n')), 20);
t.ok(await changed, 'a wait that the bench slept through is not taken for silence');
await connection.leave(0);
