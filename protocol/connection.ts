import net from 'node:net';
import { afterWaiting } from './deadlines.js';
import { type Framing, preambleOf, Unframer } from './framing.js';
import { ackAtOnce } from './quick-ack.js';
import type { Target } from './target.js';
import type { Direction, WireEvent } from './transcript.js';
import type { Waits } from './waits.js';

/** More than this between two commands is a flood, and the connection is given up. */
export const MAX_UNREAD_BYTES = 128 * 1024;
/** So that a person's idle console notices a pulled cable. */
const KEEP_ALIVE_MS = 30_000;
const NOTHING = Buffer.alloc(0);
/** Every socket reads into this, and is done with it before the next one does. */
const READ_BUFFER = Buffer.alloc(64 * 1024);

export type ConnectionState = 'open' | 'closed' | 'reset' | 'flooded' | 'left';

export interface ConnectionOptions {
  readonly name: string;
  /** Without it, the payload is the bytes as they came. */
  readonly framing?: Framing | undefined;
  readonly timeoutMs: number;
  readonly record: (event: WireEvent) => void;
  /** `record` is its only reader, so nothing is kept for `take`. */
  readonly unbuffered?: boolean;
  /** Its answers must take as long as they would for any client. Others are spared the waits of Nagle's algorithm. */
  readonly isTimed?: boolean | undefined;
  /** Those of all the clients of its server, where they may be cut short. */
  readonly waits?: Waits;
  /** Destroys the socket, even while it connects. */
  readonly signal?: AbortSignal | undefined;
}

/** What has happened since the last `take`. */
export interface Inbox {
  /** The received bytes without their framing. */
  readonly payload: Buffer;
  readonly events: readonly WireEvent[];
}

/** Is shown the first `length` bytes of a buffer that it may not keep. True takes them off the record. */
export type Claim = (bytes: Buffer, length: number) => boolean;

function timedOut(): Error {
  return Object.assign(new Error('connect timed out'), { code: 'ETIMEDOUT' });
}

/** One socket. It records every byte, and tells silent, partial, closed and reset apart. */
export class Connection {
  state: ConnectionState = 'open';
  /** The system's code for what reset it. */
  errorCode: string | undefined;
  private unframer: Unframer | undefined;
  private payload: Buffer = NOTHING;
  private events: WireEvent[] = [];
  private unreadBytes = 0;
  private wake: (() => void) | undefined;
  private claim: Claim | undefined;
  private expressed: Buffer = NOTHING;
  private expressedAt = 0;

  private constructor(
    private readonly socket: net.Socket,
    private readonly options: ConnectionOptions,
  ) {
    this.unframer = options.framing && new Unframer(options.framing);
    this.note('opened');
    socket.on('end', () => this.lose('closed'));
    socket.on('error', (error: NodeJS.ErrnoException) => {
      this.errorCode ??= error.code ?? error.message;
      this.lose('reset');
    });
    socket.on('close', () => this.wake?.());
    const preamble = options.framing && preambleOf(options.framing);
    if (preamble) this.write(preamble);
  }

  static open({ connect, ...target }: Target, options: ConnectionOptions): Promise<Connection> {
    if (connect) return Connection.adopt(connect(), options);
    return new Promise((resolve, reject) => {
      let connection: Connection | undefined;
      const callback = (length: number): boolean => {
        connection?.read(READ_BUFFER, length);
        return true;
      };
      const onread = { buffer: READ_BUFFER, callback };
      const socket = net.connect({
        ...target,
        noDelay: true,
        autoSelectFamily: true,
        keepAlive: true,
        keepAliveInitialDelay: KEEP_ALIVE_MS,
        signal: options.signal,
        onread,
      });
      const stopWaiting = afterWaiting(options.timeoutMs, () => {
        socket.destroy(timedOut());
      });
      const refuse = (error: Error): void => {
        stopWaiting();
        reject(error);
      };
      socket.once('error', refuse).once('connect', () => {
        stopWaiting();
        connection = new Connection(socket.off('error', refuse), options);
        resolve(connection);
      });
    });
  }

  private static adopt(connecting: Promise<net.Socket>, options: ConnectionOptions): Promise<Connection> {
    return new Promise((resolve, reject) => {
      let isLate = false;
      const stopWaiting = afterWaiting(options.timeoutMs, () => {
        isLate = true;
        reject(timedOut());
      });
      const take = (socket: net.Socket): void => {
        if (isLate) return void socket.destroy();
        const connection = new Connection(socket, options);
        socket.on('data', (bytes: Buffer) => connection.read(bytes, bytes.length));
        resolve(connection);
      };
      connecting.then(take, reject).finally(stopWaiting);
    });
  }

  /** Resolves true as soon as anything happens on one of them, and false at the deadline. */
  static anyChanged(connections: readonly Connection[], deadline: number): Promise<boolean> {
    return new Promise((resolve) => {
      const settle = (changed: boolean): void => {
        stopWaiting();
        for (const connection of connections) if (connection.wake === wake) connection.wake = undefined;
        resolve(changed);
      };
      const wake = (): void => settle(true);
      const after = connections[0]?.options.waits?.after ?? afterWaiting;
      const stopWaiting = after(deadline - performance.now(), () => settle(false));
      for (const connection of connections) connection.wake = wake;
    });
  }

  get inbox(): Inbox {
    return { payload: this.payload, events: this.events };
  }

  /** The IP addresses at its two ends, while it is open. */
  get addresses(): { readonly local: string; readonly remote: string } {
    return { local: this.socket.localAddress ?? '', remote: this.socket.remoteAddress ?? '' };
  }

  get inMidFrame(): boolean {
    return this.unframer?.inMidFrame ?? false;
  }

  /** The server reads more slowly than it is written to. */
  get isBackedUp(): boolean {
    return this.socket.writableNeedDrain;
  }

  take(): Inbox {
    const taken = this.inbox;
    this.payload = NOTHING;
    this.events = [];
    this.unreadBytes = 0;
    return taken;
  }

  write(bytes: Buffer): void {
    if (this.state !== 'open') return;
    this.note('sent', bytes);
    this.socket.write(bytes);
    if (!this.options.isTimed) ackAtOnce(this.socket);
  }

  /**
   * For load. If `claim` takes the next read, the exchange leaves no trace; otherwise it is recorded as any other.
   * False where no read can be claimed, so that the caller must read the answer itself.
   */
  express(bytes: Buffer, now: number, claim: Claim): boolean {
    if (this.state !== 'open') return true;
    // An object stream refers back to earlier strings, so none may go unread.
    if (this.options.framing?.receive === 'object-stream') {
      this.write(bytes);
      return false;
    }
    this.claim = claim;
    this.expressed = bytes;
    this.expressedAt = now;
    this.socket.write(bytes);
    return true;
  }

  /** Sends one message very many times. The transcript keeps the first. */
  flood(message: Buffer, times: number): void {
    this.write(message);
    if (this.state === 'open') this.socket.write(Buffer.alloc(message.length * (times - 1), message));
  }

  changed(deadline: number): Promise<boolean> {
    return Connection.anyChanged([this], deadline);
  }

  /** The server has fallen quiet, so whatever it sends next opens a new message. */
  markQuiet(): void {
    this.unframer?.resynchronise();
  }

  markSilence(): void {
    this.note('silence');
  }

  /** Discovery learns the framing from bytes that have already arrived. */
  reframe(framing: Framing): void {
    this.unframer = new Unframer(framing);
    const received = this.events.filter((event) => event.direction === 'received');
    this.payload = this.unframer.push(Buffer.concat(received.map((event) => event.bytes)));
  }

  stopReading(): void {
    this.socket.pause();
  }

  /** Closes with FIN and goes on reading: a reset would kill a C server with SIGPIPE. */
  async leave(patienceMs: number): Promise<boolean> {
    if (this.state === 'open') {
      this.state = 'left';
      this.note('left');
    }
    this.socket.end().resume();
    this.options.waits?.note();
    const deadline = performance.now() + patienceMs;
    while (!this.socket.destroyed && patienceMs > 0 && (await this.changed(deadline)));
    if (this.socket.destroyed) return true;
    this.socket.unref().destroySoon();
    this.options.waits?.note();
    return false;
  }

  abort(): void {
    if (this.state !== 'open') return;
    this.state = 'left';
    this.note('aborted');
    this.socket.resetAndDestroy();
    this.wake?.();
  }

  giveUpOnFlood(): void {
    this.abort();
    this.state = 'flooded';
  }

  private read(buffer: Buffer, length: number): void {
    if (this.state !== 'open') return;
    const { claim } = this;
    this.claim = undefined;
    if (claim?.(buffer, length)) return;
    this.claim = claim;
    this.receive(Buffer.from(buffer.subarray(0, length)));
  }

  private receive(bytes: Buffer): void {
    if (!this.options.unbuffered) {
      this.unreadBytes += bytes.length;
      if (this.unreadBytes > MAX_UNREAD_BYTES) {
        this.giveUpOnFlood();
        return;
      }
      this.payload = Buffer.concat([this.payload, this.unframer?.push(bytes) ?? bytes]);
    }
    this.note('received', bytes);
    this.wake?.();
  }

  private lose(how: 'closed' | 'reset'): void {
    if (this.state !== 'open') return;
    this.state = how;
    this.note(how);
    this.wake?.();
  }

  private note(direction: Direction, bytes: Buffer = NOTHING, at = performance.now()): void {
    if (this.claim) {
      this.claim = undefined;
      this.note('sent', this.expressed, this.expressedAt);
    }
    const event = { at, client: this.options.name, direction, bytes };
    if (!this.options.unbuffered) this.events.push(event);
    this.options.waits?.note(direction);
    this.options.record(event);
  }
}
