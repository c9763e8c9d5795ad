import { connect, type Socket } from 'node:net';
import type { Target } from '../../protocol/target.js';

const BETWEEN_QUESTIONS_MS = 300;
const MOST_BYTES = 4096;
/** The web, a debug adapter, SSH and Redis. */
const OTHER_PROTOCOL = /^(?:HTTP\/\d|<!DOCTYPE|<html|Content-Length:|SSH-\d|-ERR unknown command [`'])/i;

/** How a game's server is told from the other programs that a command may start. */
export interface Signature {
  /** For a server that does not greet. Each goes on a connection of its own. */
  readonly questions: readonly string[];
  matches(heard: Buffer): boolean;
}

export type Guess = 'game' | 'speaks' | 'silent' | 'other';

/** Listens to one port, and then asks it. It may kill the server, which must be started again before it is judged. */
export class PortProbe {
  readonly #sockets: Socket[] = [];
  readonly #heard: Buffer[] = [];
  readonly #timers: NodeJS.Timeout[];

  constructor(
    private readonly target: Target,
    private readonly signature: Signature,
  ) {
    const first = this.#open();
    this.#timers = signature.questions.map((question, at) =>
      setTimeout(() => (at === 0 ? first : this.#open()).write(question), (at + 1) * BETWEEN_QUESTIONS_MS),
    );
  }

  get guess(): Guess {
    if (this.#heard.some((bytes) => OTHER_PROTOCOL.test(bytes.toString('latin1')))) return 'other';
    if (this.#heard.some((bytes) => this.signature.matches(bytes))) return 'game';
    return this.#heard.some(({ length }) => length > 0) ? 'speaks' : 'silent';
  }

  /** By a reset, which leaves nothing to hold the port. */
  close(): void {
    for (const timer of this.#timers) clearTimeout(timer);
    for (const socket of this.#sockets) socket.connecting ? socket.destroy() : socket.resetAndDestroy();
  }

  #open(): Socket {
    const at = this.#heard.push(Buffer.alloc(0)) - 1;
    const socket = connect({ ...this.target, allowHalfOpen: true }).on('error', () => {});
    this.#sockets.push(socket);
    return socket.on('data', (chunk: Buffer) => {
      const bytes = Buffer.concat([...this.#heard.slice(at, at + 1), chunk]);
      this.#heard[at] = bytes;
      if (bytes.length > MOST_BYTES) socket.pause();
    });
  }
}
