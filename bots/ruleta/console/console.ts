import type { Socket } from 'node:net';
import { defineTexts, type Message } from '../../../text/messages.js';
import type { Screen } from '../../console/screen.js';
import { Link } from './connection.js';
import { toWire } from './wire.js';
import type { WireFormat } from './wire-format.js';

const QUIT = 'SALIR';
/** Some servers never greet, and some never answer SALIR. */
const COURTESY_MS = 1000;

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
  readonly timeoutMs: number;
  /** Puts a message into the user's language, safe for a terminal. */
  tell(message: Message): string;
}

/** A person, or a script, talking to a server. */
export class ConsoleClient {
  private readonly link: Link;
  private wentWell = true;
  private isLeaving = false;

  constructor(
    socket: Socket,
    private readonly screen: Screen,
    private readonly options: ConsoleOptions,
  ) {
    this.link = new Link(socket, options.format, (lines) => screen.show(lines));
    void this.link.closed.then(() => screen.close());
  }

  /** False if the connection was lost, or if a script's command was not sent or not answered. */
  async run(): Promise<boolean> {
    await Promise.race([this.relayCommands(), this.screen.interrupted ?? new Promise(() => {})]);
    this.isLeaving = true;
    this.screen.close();
    if (!this.link.isOpen) {
      const code = await this.link.closed;
      this.notify(code ? texts.lost({ code }) : texts.closed());
      return false;
    }
    // Said however the input ended, since some servers die when a client just drops.
    if (this.send(QUIT)) await this.link.answer(COURTESY_MS);
    await this.link.close();
    return this.wentWell;
  }

  /** One at a time, as most servers misread two commands that arrive together. */
  private async relayCommands(): Promise<void> {
    await this.link.answer(COURTESY_MS);
    for await (const line of this.screen.commands) {
      const command = line.trim().normalize('NFC');
      if (this.isLeaving || !this.link.isOpen || command.toUpperCase() === QUIT) return;
      if (command === '' || !this.send(command)) continue;
      if (!(await this.link.answer(this.options.timeoutMs))) this.complain(texts.noAnswer());
    }
  }

  private send(command: string): boolean {
    const wire = toWire(command, this.options.format, this.options.messageLimit);
    if (Buffer.isBuffer(wire)) this.link.send(wire);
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
