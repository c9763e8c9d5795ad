import type { Connection } from '../connection.js';
import { LineClient, type LineClientOptions } from '../line-client.js';
import type { WireEvent } from '../transcript.js';
import { isReply, type Line, type Reply, readLine } from './lines.js';
import { TableState } from './table-state.js';

/** A server in C may send its strings' NULs too. */
const RECEIVED_LINE_END = /\r?[\n\0]/;

export type ClientSetup = Pick<
  LineClientOptions,
  'target' | 'timeoutMs' | 'name' | 'log' | 'journal' | 'isTimed'
>;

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
  private constructor(
    private readonly lines: LineClient,
    readonly state: TableState,
  ) {}

  /** Rejects with the socket's error. */
  static async connect(setup: ClientSetup): Promise<Client> {
    const state = new TableState();
    const phase = (): string => state.phase;
    return new Client(
      await LineClient.connect({ ...setup, receivedLineEnd: RECEIVED_LINE_END, phase }),
      state,
    );
  }

  get connection(): Connection {
    return this.lines.connection;
  }

  get isOpen(): boolean {
    return this.lines.isOpen;
  }

  /** Does not wait. `bytes` stand in for the command and its LF. */
  send(command: string, bytes?: Buffer): void {
    this.lines.sendRaw(bytes ?? `${command}\n`, command);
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

  async hear(until: (line: Line) => boolean, patienceMs?: number): Promise<Heard> {
    const lines: Line[] = [];
    const { missing, events } = await this.lines.until((text) => {
      const line = this.follow(text);
      if (!line) return false;
      lines.push(line);
      return until(line);
    }, patienceMs);
    return { lines, found: missing ? undefined : lines.at(-1), events };
  }

  /** The lines that have come so far. Does not wait. */
  drain(): Heard {
    const { lines, events } = this.lines.drain();
    return { lines: lines.flatMap((text) => this.follow(text) ?? []), found: undefined, events };
  }

  /** Closes the socket, with no QUIT. */
  close(patienceMs?: number): Promise<void> {
    return this.lines.close(patienceMs);
  }

  reset(): void {
    this.lines.reset();
  }

  private follow(text: string): Line | undefined {
    if (text.trim() === '') return undefined;
    const line = readLine(text);
    this.state.follow(line);
    return line;
  }
}
