import { EventEmitter, once } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { Target } from '../../../protocol/target.js';
import { ServerText } from './server-text.js';
import { writeUtfReader } from './wire.js';
import type { WireFormat } from './wire-format.js';

/** Longer than the 44 ms gap that Nagle's algorithm leaves inside one reply. */
const QUIET_MS = 100;
const KEEP_ALIVE_MS = 30_000;

/** A connection to a server, whose text is handed on line by line as it comes. */
export class Link {
  /** Resolves when the connection is over, with the system's error code if it broke. */
  readonly closed: Promise<string | undefined>;
  isOpen = true;

  private readonly text = new ServerText();
  private readonly events = new EventEmitter();
  private quietTimer: NodeJS.Timeout | undefined;
  private chunks = 0;

  constructor(
    private readonly socket: Socket,
    format: WireFormat,
    private readonly show: (lines: readonly string[]) => void,
  ) {
    const unwrap = format.terminator === 'write-utf' ? writeUtfReader() : (chunk: Buffer): Buffer => chunk;
    let failure: string | undefined;
    socket.on('data', (chunk: Buffer) => this.read(unwrap(chunk)));
    socket.on('error', (error: NodeJS.ErrnoException) => {
      failure = error.code ?? error.message;
    });
    this.closed = new Promise((resolve) => {
      socket.on('close', () => {
        this.isOpen = false;
        this.settle();
        resolve(failure);
      });
    });
  }

  send(bytes: Buffer): void {
    if (this.socket.writable) this.socket.write(bytes);
  }

  /** Waits until the server has spoken and gone quiet, or has closed. False if it did neither. */
  async answer(timeoutMs: number): Promise<boolean> {
    const before = this.chunks;
    if (this.isOpen)
      await once(this.events, 'quiet', { signal: AbortSignal.timeout(timeoutMs) }).catch(() => {});
    return this.chunks > before || !this.isOpen;
  }

  async close(): Promise<void> {
    this.socket.destroy();
    await this.closed;
  }

  private read(chunk: Buffer): void {
    this.chunks++;
    this.show(this.text.add(chunk));
    clearTimeout(this.quietTimer);
    this.quietTimer = setTimeout(() => this.settle(), QUIET_MS);
  }

  private settle(): void {
    clearTimeout(this.quietTimer);
    this.show(this.text.flush());
    this.events.emit('quiet');
  }
}

/** Fails with the system's error, or with ETIMEDOUT. */
export async function dial({ host, port }: Target, timeoutMs: number): Promise<Socket> {
  const socket = connect({
    host,
    port,
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: KEEP_ALIVE_MS,
  });
  const timedOut = Object.assign(new Error('Timed out'), { code: 'ETIMEDOUT' });
  const deadline = setTimeout(() => socket.destroy(timedOut), timeoutMs);
  await once(socket, 'connect').finally(() => clearTimeout(deadline));
  return socket;
}
