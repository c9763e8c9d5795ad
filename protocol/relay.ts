// Joins each client to a server, and tells what passes. No byte is changed, and neither side outruns the other.
import { connect, createServer, type Server, type Socket } from 'node:net';
import type { Target } from './target.js';
import { clientLetter, type Direction, type WireEvent } from './transcript.js';

const MOST_CLIENTS = 500;
const NO_BYTES = Buffer.alloc(0);

export interface RelayListener {
  /** As the client sees it: `left` and `aborted` are its doing. */
  onEvent(event: WireEvent): void;
  onUnreachable(error: unknown): void;
}

/** After what was sent before it, which may be the other side's last words. */
function reset(socket: Socket): void {
  if (socket.destroyed) return;
  if (socket.writableEnded) return void socket.destroySoon();
  socket.write(NO_BYTES, () => (socket.destroyed ? undefined : socket.resetAndDestroy()));
}

export class Relay {
  /** The caller has it listen. */
  readonly server: Server;
  private readonly sockets = new Set<Socket>();
  private clients = 0;

  constructor(
    private readonly target: Target,
    private readonly listener: RelayListener,
  ) {
    this.server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => this.join(client));
    this.server.maxConnections = MOST_CLIENTS;
  }

  get port(): number {
    const address = this.server.address();
    return typeof address === 'object' && address ? address.port : 0;
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private join(client: Socket): void {
    const name = clientLetter(this.clients++);
    const tell = (direction: Direction, bytes: Buffer = NO_BYTES): void =>
      this.listener.onEvent({ at: performance.now(), client: name, direction, bytes });
    const { host, port } = this.target;
    const server = connect({ host, port, allowHalfOpen: true, noDelay: true });
    const unreachable = (error: unknown): void => {
      this.listener.onUnreachable(error);
      reset(client);
    };
    const pass = (from: Socket, to: Socket, [data, end, error]: [Direction, Direction, Direction]): void => {
      from.pipe(to);
      from.on('data', (bytes: Buffer) => tell(data, bytes)).on('end', () => tell(end));
      from.on('error', () => {
        // Whoever has closed resets the connection if more is sent to it, which is no news.
        if (!from.readableEnded) tell(error);
        reset(to);
      });
    };
    for (const socket of [client, server]) {
      this.sockets.add(socket);
      socket.on('close', () => this.sockets.delete(socket));
    }
    const giveUp = (): void => void server.destroy();
    client.once('error', giveUp);
    server.once('error', unreachable).once('connect', () => {
      client.off('error', giveUp);
      server.off('error', unreachable);
      tell('opened');
      pass(client, server, ['sent', 'left', 'aborted']);
      pass(server, client, ['received', 'closed', 'reset']);
    });
  }
}
