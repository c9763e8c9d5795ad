import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { wholeTurn } from '../protocol/deadlines.js';
import { formatTarget, type Target } from '../protocol/target.js';
import { defineTexts, type Message, UserError } from '../text/messages.js';
import { counted } from './unfinished-work.js';

/** A client that drops and comes straight back may arrive before the news of its leaving does. */
const FULL_GRACE_MS = 30;
/** Sockets that are being turned away or are closing. Past these, a new one is closed unanswered. */
const SPARE_SOCKETS = 1000;
const KEEP_ALIVE_MS = 60_000;
/** How long a closing socket may take to deliver its last words. */
const LINGER_MS = 1000;

const texts = defineTexts('listener', {
  busy: {
    en: 'Port {port} is in use on {host}. Stop the other server, or choose another port with --port.',
    es: 'El puerto {port} está ocupado en {host}. Detén el otro servidor o elige otro puerto con --port.',
  },
  forbidden: {
    en: 'The system does not let you listen on port {port}. Choose another, above 1023, with --port.',
    es: 'El sistema no te deja escuchar en el puerto {port}. Elige otro, mayor que 1023, con --port.',
  },
  foreign: {
    en: '"{host}" is not an address of this machine. For all of them, use --host 0.0.0.0',
    es: '"{host}" no es una dirección de esta máquina. Para usarlas todas, pon --host 0.0.0.0',
  },
  other: { en: 'Cannot listen on {target} ({code}).', es: 'No se puede escuchar en {target} ({code}).' },
});

/** What a game gives the listener. */
export interface Service {
  readonly ceiling: number;
  /** Serves one client, who holds a place until `onLeave` is called. Returns what ends it as the server closes. */
  accept(socket: Socket, onLeave: () => void): () => void;
  turnAway(socket: Socket, why: 'full' | 'closing'): void;
  onFault(error: unknown): void;
}

function explainListenError(error: unknown, target: Target): Message {
  const { code = String(error) } = error as NodeJS.ErrnoException;
  const params = { ...target, target: formatTarget(target), code };
  if (code === 'EADDRINUSE') return texts.busy(params);
  if (code === 'EACCES') return texts.forbidden(params);
  if (['EADDRNOTAVAIL', 'ENOTFOUND', 'EAI_AGAIN'].includes(code)) return texts.foreign(params);
  return texts.other(params);
}

/** Fails with a `UserError` that says why the port cannot be had. */
export async function listenOn(server: Server, target: Target): Promise<void> {
  try {
    await once(server.listen(target.port, target.host), 'listening');
  } catch (error) {
    throw new UserError(explainListenError(error, target));
  }
}

/** Goes on reading, since closing with input unread resets the socket and loses the last words. */
export function hangUp(socket: Socket, lastWords: string): void {
  if (socket.destroyed) return;
  const linger = setTimeout(() => socket.destroy(), LINGER_MS);
  socket.once('close', () => clearTimeout(linger));
  socket.end(lastWords).resume();
}

/** Accepts clients up to the ceiling. It takes its port first, so a busy one fails before all else. */
export class Listener {
  /** Each client that holds a place, and what ends it. */
  private readonly clients = new Map<Socket, () => void>();
  /** Those who came between `bind` and `serve`. */
  private readonly early: Socket[] = [];
  private service: Service | undefined;

  private constructor(private readonly server: Server) {
    server.on('connection', (socket) => {
      // A reset is just one more way of leaving.
      socket.on('error', () => {});
      // Node accepts one a turn, so more may be waiting.
      void counted(wholeTurn());
      if (this.service) void this.admit(socket, this.service);
      else this.early.push(socket);
    });
  }

  static async bind(target: Target): Promise<Listener> {
    const server = createServer({
      noDelay: true,
      allowHalfOpen: true,
      keepAlive: true,
      keepAliveInitialDelay: KEEP_ALIVE_MS,
    });
    await listenOn(server, target);
    return new Listener(server);
  }

  get address(): Target {
    const { address, port } = this.server.address() as AddressInfo;
    return { host: address, port };
  }

  serve(service: Service): void {
    this.service = service;
    this.server.maxConnections = service.ceiling + SPARE_SOCKETS;
    this.server.on('error', service.onFault);
    for (const socket of this.early.splice(0)) void this.admit(socket, service);
  }

  /** Resolves once every socket has closed. */
  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    for (const socket of this.early) socket.destroy();
    for (const end of this.clients.values()) end();
    await closed;
  }

  private async admit(socket: Socket, service: Service): Promise<void> {
    const isFull = (): boolean => this.clients.size >= service.ceiling;
    if (isFull()) await counted(sleep(FULL_GRACE_MS).then(() => nextTurn()));
    if (!this.server.listening) return service.turnAway(socket, 'closing');
    if (isFull()) return service.turnAway(socket, 'full');
    if (!socket.readable) return hangUp(socket, '');
    this.clients.set(
      socket,
      service.accept(socket, () => this.clients.delete(socket)),
    );
  }
}
