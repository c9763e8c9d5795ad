import { StringDecoder } from 'node:string_decoder';
import { Connection } from '../connection.js';
import type { Framing } from '../framing.js';
import type { Act, Journal } from '../journal.js';
import type { Target } from '../target.js';
import type { WireEvent } from '../transcript.js';
import { isReply, type Line, type Reply, readLine } from './lines.js';
import { TableState } from './table-state.js';

const LINES: Framing = { send: 'lf', receive: 'stream', blockSize: 0 };
/** Far past the protocol's limit. A line with no end is cut here. */
const LONGEST_LINE = 4096;
const LEAVING_MS = 200;

export interface ClientSetup {
  readonly target: Target;
  readonly timeoutMs: number;
  /** Tells this client from the others in a transcript. */
  readonly label: string;
  /** Takes the transcript. Without it none is kept. */
  readonly log?: WireEvent[] | undefined;
  /** Lets a death be put down to an input. */
  readonly journal?: Journal | undefined;
}

/** The lines that came up to the one that was waited for, or until the wait ended. */
export interface Heard {
  readonly lines: readonly Line[];
  /** The line that was waited for, which is the last of `lines`. */
  readonly found: Line | undefined;
  /** The bytes, as evidence. */
  readonly events: readonly WireEvent[];
}

export interface Answer extends Heard {
  readonly reply: (Line & Reply) | undefined;
  readonly accepted: boolean;
}

/** One connection to an arbiter, for one caller at a time. `state` follows the lines as they are handed over. */
export class Client {
  readonly state = new TableState();
  private readonly decoder = new StringDecoder('utf8');
  private unread: Line[] = [];
  private unfinished = '';
  /** The read that brought the lines in `unread`. */
  private carried: readonly WireEvent[] = [];
  private served = false;

  private constructor(
    readonly connection: Connection,
    private readonly setup: ClientSetup,
  ) {}

  /** Rejects with the socket's error. */
  static async connect(setup: ClientSetup): Promise<Client> {
    const { target, timeoutMs, label, log, journal } = setup;
    const record = (event: WireEvent): void => void log?.push(event);
    if (journal) journal.opened++;
    return new Client(
      await Connection.open(target, { name: label, framing: LINES, timeoutMs, record }),
      setup,
    );
  }

  get isOpen(): boolean {
    return this.connection.state === 'open';
  }

  /** Does not wait. `bytes` stand in for the command and its LF. */
  send(command: string, bytes: Buffer = Buffer.from(`${command}\n`)): void {
    if (this.isOpen) this.note('sent', command);
    this.connection.write(bytes);
  }

  /** Sends a command and waits for its reply. The lines include any events that were still unread. */
  ask(command: string, bytes?: Buffer): Promise<Answer> {
    this.send(command, bytes);
    return this.answer();
  }

  async answer(patienceMs?: number): Promise<Answer> {
    const heard = await this.hear(isReply, patienceMs);
    const reply = heard.found && isReply(heard.found) ? heard.found : undefined;
    return { ...heard, reply, accepted: reply?.kind === 'ok' };
  }

  async hear(until: (line: Line) => boolean, patienceMs = this.setup.timeoutMs): Promise<Heard> {
    const deadline = performance.now() + patienceMs;
    const lines: Line[] = [];
    const events = this.unread.length > 0 ? [...this.carried] : [];
    for (let waiting = true; ; ) {
      events.push(...this.read());
      for (let line = this.unread.shift(); line; line = this.unread.shift()) {
        this.state.follow(line);
        lines.push(line);
        if (until(line)) return { lines, found: line, events };
      }
      if (!this.isOpen || !waiting) break;
      waiting = (await this.connection.changed(deadline)) && performance.now() < deadline;
    }
    if (this.isOpen) {
      this.connection.markSilence();
      this.setup.journal?.noteSilence(this.setup.label, !this.served);
    }
    return { lines, found: undefined, events: [...events, ...this.read()] };
  }

  /** The lines that have come so far. Does not wait. */
  drain(): Heard {
    const events = [...(this.unread.length > 0 ? this.carried : []), ...this.read()];
    const lines = this.unread.splice(0);
    for (const line of lines) this.state.follow(line);
    return { lines, found: undefined, events };
  }

  /** Closes the socket, with no QUIT, and gives the server a moment to close its side. */
  async close(patienceMs = LEAVING_MS): Promise<void> {
    if (this.isOpen) this.note('left', '');
    await this.connection.leave(patienceMs);
  }

  reset(): void {
    if (this.isOpen) this.note('aborted', '');
    this.connection.abort();
  }

  private read(): readonly WireEvent[] {
    const { payload, events } = this.connection.take();
    const { journal, label } = this.setup;
    if (payload.length > 0) {
      const lines = (this.unfinished + this.decoder.write(payload)).split('\n');
      this.unfinished = (lines.pop() ?? '').slice(0, LONGEST_LINE);
      for (const line of lines) if (line.trim() !== '') this.unread.push(readLine(line.replace(/\r$/, '')));
      this.carried = events.filter(({ direction }) => direction === 'received');
      if (journal && !this.served) journal.served++;
      this.served = true;
      journal?.noteAnswer(label);
    }
    if (events.some(({ direction }) => direction === 'closed' || direction === 'reset')) journal?.noteLoss();
    return events;
  }

  private note(kind: Act['kind'], text: string): void {
    const { journal, log = [], label } = this.setup;
    const situation = `${kind === 'sent' ? text.split(' ', 1)[0]?.slice(0, 16) : kind}@${this.state.phase}`;
    journal?.noteAct({ kind, text, shape: text, situation, client: label, log, position: log.length });
  }
}
