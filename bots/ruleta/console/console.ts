import { EventEmitter, once } from 'node:events';
import { Connection } from '../../../protocol/connection.js';
import type { Target } from '../../../protocol/target.js';
import type { WireEvent } from '../../../protocol/transcript.js';
import { defineTexts, type Message } from '../../../text/messages.js';
import type { Screen } from '../../console/screen.js';
import { ServerText } from './server-text.js';
import { toWire, writeUtfReader } from './wire.js';
import type { WireFormat } from './wire-format.js';

/** Some servers never greet, and some never answer SALIR. */
const COURTESY_MS = 1000;
/** Longer than the 44 ms gap that Nagle's algorithm leaves inside one reply. */
const QUIET_MS = 100;

const texts = defineTexts('console', {
  noAnswer: {
    en: 'No answer yet. If the server expects another end of message, try --terminator.',
    es: 'Aún no hay respuesta. Si el servidor espera otro final de mensaje, prueba con --terminator.',
  },
  closed: { en: 'The server closed the connection.', es: 'El servidor ha cerrado la conexión.' },
  lost: { en: 'The connection was lost ({code}).', es: 'Se ha perdido la conexión ({code}).' },
});

export interface ConsoleOptions {
  readonly format: WireFormat;
  readonly messageLimit: number;
  /** The command that leaves. */
  readonly quit: string;
  readonly timeoutMs: number;
  /** Puts a message into the user's language, safe for a terminal. */
  tell(message: Message): string;
}

/** What comes on a connection, as lines to show and the pauses between replies. */
class ServerOutput extends EventEmitter<{ lines: [readonly string[]]; quiet: []; end: [] }> {
  /** Counts the reads, and the end. */
  news = 0;
  private readonly text = new ServerText();
  private readonly unwrap: (chunk: Buffer) => Buffer;
  private quietTimer: NodeJS.Timeout | undefined;

  constructor({ terminator }: WireFormat) {
    super();
    this.unwrap = terminator === 'write-utf' ? writeUtfReader() : (chunk) => chunk;
  }

  follow({ direction, bytes }: WireEvent): void {
    if (direction === 'opened' || direction === 'sent') return;
    this.news++;
    clearTimeout(this.quietTimer);
    if (direction === 'received') {
      this.emit('lines', this.text.add(this.unwrap(bytes)));
      this.quietTimer = setTimeout(() => this.settle(), QUIET_MS);
    } else {
      this.settle();
      this.emit('end');
    }
  }

  private settle(): void {
    this.emit('lines', this.text.flush());
    this.emit('quiet');
  }
}

/** A person, or a script, talking to a server. */
export class ConsoleClient {
  private wentWell = true;
  private isLeaving = false;

  private constructor(
    private readonly connection: Connection,
    private readonly output: ServerOutput,
    private readonly screen: Screen,
    private readonly options: ConsoleOptions,
  ) {
    output.on('lines', (lines) => screen.show(lines)).on('end', () => screen.close());
  }

  /** Opens the screen once it is connected. Rejects with the socket's error. */
  static async connect(
    target: Target,
    openScreen: () => Screen,
    options: ConsoleOptions,
  ): Promise<ConsoleClient> {
    const output = new ServerOutput(options.format);
    const connection = await Connection.open(target, {
      name: 'player',
      timeoutMs: options.timeoutMs,
      record: (event) => output.follow(event),
      unbuffered: true,
    });
    return new ConsoleClient(connection, output, openScreen(), options);
  }

  /** False if the connection was lost, or if a script's command was not sent or not answered. */
  async run(): Promise<boolean> {
    await Promise.race([this.relayCommands(), this.screen.interrupted ?? new Promise(() => {})]);
    this.isLeaving = true;
    this.screen.close();
    if (!this.isOpen) {
      const code = this.connection.errorCode;
      this.notify(code ? texts.lost({ code }) : texts.closed());
      return false;
    }
    // Said however the input ended, since some servers die when a client just drops.
    if (this.send(this.options.quit)) await this.answer(COURTESY_MS);
    await this.connection.leave(0);
    return this.wentWell;
  }

  private get isOpen(): boolean {
    return this.connection.state === 'open';
  }

  /** Waits until the server has spoken and gone quiet, or has closed. False if it did neither. */
  private async answer(timeoutMs: number): Promise<boolean> {
    const { output } = this;
    const before = output.news;
    if (this.isOpen) await once(output, 'quiet', { signal: AbortSignal.timeout(timeoutMs) }).catch(() => {});
    return output.news > before || !this.isOpen;
  }

  /** One at a time, as most servers misread two commands that arrive together. */
  private async relayCommands(): Promise<void> {
    await this.answer(COURTESY_MS);
    for await (const line of this.screen.commands) {
      const command = line.trim().normalize('NFC');
      if (this.isLeaving || !this.isOpen || command.toUpperCase() === this.options.quit.toUpperCase()) return;
      if (command === '' || !this.send(command)) continue;
      if (!(await this.answer(this.options.timeoutMs))) this.complain(texts.noAnswer());
    }
  }

  private send(command: string): boolean {
    const wire = toWire(command, this.options.format, this.options.messageLimit);
    if (Buffer.isBuffer(wire)) this.connection.write(wire);
    else this.complain(wire);
    return Buffer.isBuffer(wire);
  }

  private complain(message: Message): void {
    this.notify(message);
    if (!this.screen.isInteractive) this.wentWell = false;
  }

  private notify(message: Message): void {
    this.screen.notify(this.options.tell(message));
  }
}
