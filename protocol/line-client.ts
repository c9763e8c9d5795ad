import { Connection, type ConnectionState } from './connection.js';
import { deadlineIn } from './deadlines.js';
import { type Encoding, encode, streamDecoder } from './encoding.js';
import type { Act, Journal } from './journal.js';
import type { Target } from './target.js';
import type { WireEvent } from './transcript.js';

/** A line with no end is cut here. */
const LONGEST_LINE = 64 * 1024;
/** More than this in one wait is a flood, and the connection is given up. */
const MOST_BYTES_IN_A_WAIT = 2 * 1024 * 1024;
const LEAVING_MS = 200;

/** How a protocol writes its lines. */
export interface LineFormat {
  /** Ends each line that is sent. The default is LF. */
  readonly lineEnd?: string | undefined;
  /** Ends each line that is received. By default, `lineEnd`; where that is LF or CRLF, either of them. */
  readonly receivedLineEnd?: string | RegExp | undefined;
  /** The default is UTF-8. */
  readonly encoding?: Encoding | undefined;
}

export interface LineClientOptions extends LineFormat {
  readonly target: Target;
  /** For connecting, and for each wait that is given no other. */
  readonly timeoutMs: number;
  /** Tells this client from the others in a transcript. */
  readonly name: string;
  /** Takes the transcript. Without it none is kept. */
  readonly log?: WireEvent[] | undefined;
  /** Its answers are timed, so they must take as long as they would for any client. */
  readonly isTimed?: boolean | undefined;
  /** Lets a death be put down to an input. */
  readonly journal?: Journal | undefined;
  /** For the journal: where the client is, since a command may kill in one phase and not in another. */
  readonly phase?: (() => string) | undefined;
}

/** Exactly this text, any that matches, or any that passes. A test sees each line once, in order. */
export type LineMatch = string | RegExp | ((line: string) => boolean);

/** Why a wait ended without its line. `partial` is text with no line end; `left` is the client's own doing. */
export type Missing = 'silence' | 'partial' | Exclude<ConnectionState, 'open'>;

/** What came during one wait. */
export interface Received {
  /** Without their ends. */
  readonly lines: readonly string[];
  /** The line that was waited for, which is the last of `lines`. */
  readonly line: string | undefined;
  /** Undefined if it came. */
  readonly missing: Missing | undefined;
  /** Text after the last whole line, if the wait ended there. */
  readonly partial: string;
  /** All that went either way since the wait before, as evidence. */
  readonly events: readonly WireEvent[];
}

export function matches(line: string, match: LineMatch): boolean {
  if (typeof match === 'string') return line === match;
  return match instanceof RegExp ? line.search(match) >= 0 : match(line);
}

/** A client of any protocol of lines, for one waiter at a time. Lines stay queued until a wait takes them. */
export class LineClient {
  private readonly decode: (bytes: Buffer) => string;
  private readonly lineEnd: string;
  private readonly receivedLineEnd: string | RegExp;
  private unread: string[] = [];
  private unfinished = '';
  /** The read that brought the lines in `unread`. */
  private carried: readonly WireEvent[] = [];
  private bytesRead = 0;

  private constructor(
    readonly connection: Connection,
    private readonly options: LineClientOptions,
  ) {
    this.decode = streamDecoder(options.encoding ?? 'utf-8');
    this.lineEnd = options.lineEnd ?? '\n';
    this.receivedLineEnd = options.receivedLineEnd ?? (/^\r?\n$/.test(this.lineEnd) ? /\r?\n/ : this.lineEnd);
  }

  /** Rejects with the socket's error. */
  static async connect(options: LineClientOptions): Promise<LineClient> {
    const { target, timeoutMs, name, log, journal, isTimed } = options;
    const record = (event: WireEvent): void => void log?.push(event);
    if (journal) journal.opened++;
    return new LineClient(await Connection.open(target, { name, timeoutMs, record, isTimed }), options);
  }

  get name(): string {
    return this.options.name;
  }

  get isOpen(): boolean {
    return this.connection.state === 'open';
  }

  /** Sends one line, and does not wait. Throws `Avoided` if the journal knows that it kills the server. */
  send(line: string): void {
    this.sendRaw(line + this.lineEnd, line);
  }

  /** Sends just this, with no line end. `text` is what the journal calls it. */
  sendRaw(data: string | Buffer, text = data.toString()): void {
    this.note('sent', text);
    this.connection.write(typeof data === 'string' ? encode(data, this.options.encoding ?? 'utf-8') : data);
  }

  /** Sends one line and waits for the next, or for the first that matches. */
  ask(line: string, match: LineMatch = () => true): Promise<Received> {
    this.send(line);
    return this.until(match);
  }

  /** Waits for so many lines. */
  next(count = 1, patienceMs?: number): Promise<Received> {
    let seen = 0;
    return this.until(() => ++seen >= count, patienceMs);
  }

  /** Waits for a line that matches. Those after it stay queued. */
  async until(match: LineMatch, patienceMs = this.options.timeoutMs): Promise<Received> {
    const deadline = deadlineIn(patienceMs);
    const mostBytes = this.bytesRead + MOST_BYTES_IN_A_WAIT;
    const lines: string[] = [];
    const events = this.unread.length > 0 ? [...this.carried] : [];
    for (let waiting = true; ; ) {
      events.push(...this.read());
      for (const [at, line] of this.unread.entries()) {
        lines.push(line);
        if (!matches(line, match)) continue;
        this.unread.splice(0, at + 1);
        return { lines, line, missing: undefined, partial: '', events };
      }
      this.unread = [];
      if (this.bytesRead > mostBytes) this.connection.giveUpOnFlood();
      if (!this.isOpen || !waiting) break;
      waiting = (await this.connection.changed(deadline())) && performance.now() < deadline();
    }
    if (this.isOpen) {
      this.connection.markSilence();
      this.options.journal?.noteSilence(this.name, this.bytesRead === 0);
    }
    return this.unmatched(lines, [...events, ...this.read()]);
  }

  /** Waits for the server to close the connection. `missing` tells whether it did, and how. */
  untilClosed(patienceMs?: number): Promise<Received> {
    return this.until(() => false, patienceMs);
  }

  /** The lines that have come so far. Does not wait. */
  drain(): Received {
    const events = [...(this.unread.length > 0 ? this.carried : []), ...this.read()];
    return this.unmatched(this.unread.splice(0), events);
  }

  /** Closes with FIN, and gives the server a moment to close its side. */
  async close(patienceMs = LEAVING_MS): Promise<void> {
    this.note('left', '');
    await this.connection.leave(patienceMs);
  }

  /** Ends the connection with a TCP reset, as a killed client does. */
  reset(): void {
    this.note('aborted', '');
    this.connection.abort();
  }

  private unmatched(lines: readonly string[], events: readonly WireEvent[]): Received {
    const { state } = this.connection;
    const partial = this.unfinished;
    const missing = state !== 'open' ? state : partial === '' ? 'silence' : 'partial';
    return { lines, line: undefined, missing, partial, events };
  }

  private read(): readonly WireEvent[] {
    const { payload, events } = this.connection.take();
    const { journal } = this.options;
    if (payload.length > 0) {
      const lines = (this.unfinished + this.decode(payload)).split(this.receivedLineEnd);
      this.unfinished = (lines.pop() ?? '').slice(0, LONGEST_LINE);
      this.unread = this.unread.concat(lines);
      this.carried = events.filter(({ direction }) => direction === 'received');
      if (journal && this.bytesRead === 0) journal.served++;
      this.bytesRead += payload.length;
      journal?.noteAnswer(this.name);
    }
    if (events.some(({ direction }) => direction === 'closed' || direction === 'reset')) journal?.noteLoss();
    return events;
  }

  private note(kind: Act['kind'], text: string): void {
    const { journal, log = [], name, phase } = this.options;
    if (!journal || !this.isOpen) return;
    const what = kind === 'sent' ? text.split(' ', 1)[0]?.slice(0, 16) : kind;
    const situation = `${what}@${phase?.() ?? ''}`;
    journal.noteAct({ kind, text, shape: text, situation, client: name, log, position: log.length });
  }
}
