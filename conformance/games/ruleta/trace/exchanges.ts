// Cuts the bytes of several connections into commands and their replies, by listening alone.
import { decode, type Framing, sniffFraming, Unframer, type WireEvent } from '../../../kit/wire.js';

/** After this much quiet, a reply is taken to be whole. */
const QUIET_MS = 250;
/** After this much, all that an earlier command drew is taken to have come. */
const APART_MS = 100;
const PATIENCE_MS = 3000;
const MOST_BYTES = { exchange: 32 * 1024, connection: 4 * 1024 * 1024 };

export interface Exchange {
  readonly client: string;
  /** None before what comes unasked. With several, there is no telling which one is answered. */
  readonly commands: readonly string[];
  readonly reply: string;
  readonly events: readonly WireEvent[];
  /** The reply can only be to this command: nothing else was going on, and it was waited out. */
  readonly isCalm: boolean;
}

export interface ExchangeListener {
  onExchange(exchange: Exchange): void;
  /** `isEnded` says that the command has a terminator, or a framing that needs none. */
  onSilence(events: readonly WireEvent[], isEnded: boolean): void;
  /** It has left, or has said more than can be followed. */
  onGone(client: string): void;
}

/** One direction of a connection. A Java stream is known by its start, and a C program may pad only some messages. */
class Reader {
  private unframer: Unframer | undefined;

  constructor(private readonly given: Partial<Framing> = {}) {}

  read(bytes: Buffer): string {
    if (bytes.length === 0) return '';
    const framing = { send: 'lf', blockSize: bytes.length, ...sniffFraming(bytes), ...this.given } as const;
    const unframer = this.unframer ?? new Unframer(framing);
    if (framing.receive === 'write-utf' || framing.receive === 'object-stream') this.unframer = unframer;
    return decode(unframer.push(bytes));
  }
}

interface Connection {
  readonly readers: Readonly<Record<'sent' | 'received', Reader>>;
  events: WireEvent[];
  bytes: { exchange: number; connection: number };
  isCalm: boolean;
  hasHeard: boolean;
  isOverdue: boolean;
}

function bytesOf(events: readonly WireEvent[], way: 'sent' | 'received'): Buffer {
  return Buffer.concat(events.flatMap(({ direction, bytes }) => (direction === way ? [bytes] : [])));
}

function isAnswered({ events }: Connection): boolean {
  return events.at(-1)?.direction === 'received';
}

export class Exchanges {
  private readonly connections = new Map<string, Connection>();
  private lastAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly framing: Partial<Framing>,
    private readonly listener: ExchangeListener,
  ) {}

  see(event: WireEvent): void {
    const { at, client, direction, bytes } = event;
    this.waitUntil(at);
    const isApart = at - this.lastAt >= APART_MS;
    this.lastAt = at;
    if (direction !== 'received')
      for (const [name, other] of this.connections) {
        // What this sets off may reach any client, and look like part of its reply.
        other.isCalm &&= isAnswered(other) ? isApart : name === client && direction === 'sent';
        if (isAnswered(other)) this.settle(name, other);
      }
    if (direction === 'opened') this.open(client);
    const connection = this.connections.get(client);
    if (!connection || direction === 'opened') return;

    connection.bytes = {
      exchange: connection.bytes.exchange + bytes.length,
      connection: connection.bytes.connection + bytes.length,
    };
    const isTooMuch =
      connection.bytes.exchange > MOST_BYTES.exchange || connection.bytes.connection > MOST_BYTES.connection;
    if (isTooMuch || (direction !== 'sent' && direction !== 'received')) {
      this.connections.delete(client);
      this.listener.onGone(client);
      return;
    }
    // Before anything has come, what follows a command may be a late greeting.
    if (connection.events.length === 0)
      connection.isCalm = isApart && connection.hasHeard && !this.isAnyUnanswered();
    connection.hasHeard ||= direction === 'received';
    connection.events.push(event);
  }

  waitUntil(now: number): void {
    for (const [name, connection] of this.connections) {
      const quietMs = now - (connection.events.at(-1)?.at ?? now);
      if (isAnswered(connection) && quietMs >= QUIET_MS) this.settle(name, connection);
      else if (quietMs >= PATIENCE_MS && !connection.isOverdue) this.tellSilence(connection);
    }
  }

  private isAnyUnanswered(): boolean {
    return [...this.connections.values()].some(({ events, isOverdue }) => events.length > 0 && !isOverdue);
  }

  private open(client: string): void {
    this.connections.set(client, {
      readers: { sent: new Reader(), received: new Reader(this.framing) },
      events: [],
      bytes: { exchange: 0, connection: 0 },
      isCalm: false,
      hasHeard: false,
      isOverdue: false,
    });
  }

  private tellSilence(connection: Connection): void {
    connection.isOverdue = true;
    const sent = bytesOf(connection.events, 'sent');
    const isFramed = sniffFraming(sent).receive !== 'stream';
    this.listener.onSilence(connection.events, isFramed || sent.includes('\n') || sent.includes(0));
  }

  private settle(client: string, connection: Connection): void {
    const { events, readers, isCalm } = connection;
    Object.assign(connection, { events: [], bytes: { ...connection.bytes, exchange: 0 }, isOverdue: false });
    const sent = readers.sent.read(bytesOf(events, 'sent'));
    this.listener.onExchange({
      client,
      commands: sent === '' ? [] : sent.replace(/\r?\n+$/, '').split(/\r?\n/),
      reply: readers.received.read(bytesOf(events, 'received')),
      events,
      isCalm,
    });
  }
}
