// Runs the server that comes with a user's own suite.
import { type AddressInfo, createServer, type Socket } from 'node:net';
import type { ReferenceServer, StartedServer } from '../protocol/reference-server.js';
import { formatTarget, type Target } from '../protocol/target.js';
import { defineTexts } from '../text/messages.js';
import { listenOn } from './listener.js';

const texts = defineTexts('ownServer', {
  listening: {
    en: 'Serving {game} on {target}. Ctrl-C stops it.',
    es: 'Sirviendo {game} en {target}. Ctrl-C lo detiene.',
  },
  connected: { en: '{client} has connected.', es: '{client} se ha conectado.' },
});

async function start(converse: (socket: Socket) => void, address: Target): Promise<StartedServer> {
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    // A reset is just one more way of leaving.
    socket.on('error', () => {}).on('close', () => sockets.delete(socket));
    converse(socket);
  });
  await listenOn(server, address);
  const { address: host, port } = server.address() as AddressInfo;
  const close = (): Promise<void> =>
    new Promise((resolve) => {
      server.close(() => resolve());
      for (const socket of sockets) socket.destroy();
    });
  return { host, port, close };
}

/** `create` starts afresh, and gives what serves a client. */
export function serverOf(game: string, create: () => (socket: Socket) => void): ReferenceServer {
  return {
    async serve(_setup, { address, log }) {
      const converse = create();
      const started = await start((socket) => {
        const { remoteAddress: host = '?', remotePort: port = 0 } = socket;
        log?.(texts.connected({ client: formatTarget({ host, port }) }));
        converse(socket);
      }, address);
      return { ...started, announcement: [texts.listening({ game, target: formatTarget(started) })] };
    },
    startThrowaway: () => start(create(), { host: '127.0.0.1', port: 0 }),
  };
}
