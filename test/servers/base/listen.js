import { once } from 'node:events';
import { createServer } from 'node:net';
import { noteInput } from './timers.js';

/** Listens on loopback. `close` also drops every client, and may be called more than once. */
export async function listen(port, onConnection) {
  const sockets = new Set();
  const listener = createServer((socket) => {
    noteInput();
    sockets.add(socket);
    socket.on('error', () => socket.destroy());
    socket.on('close', () => sockets.delete(socket));
    onConnection(socket);
  });
  const closed = new Promise((resolve) => listener.once('close', resolve));
  await once(listener.listen(port, '127.0.0.1'), 'listening');
  return {
    port: listener.address().port,
    close() {
      if (listener.listening) listener.close();
      for (const socket of sockets) socket.destroy();
      return closed;
    },
  };
}
