import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '../../protocol/arbiter/client.js';
import { isReply, type Line, type Reply } from '../../protocol/arbiter/lines.js';
import type { TableState } from '../../protocol/arbiter/table-state.js';
import { explainConnectError, formatTarget, type Target } from '../../protocol/target.js';
import { defineTexts, type Message, say } from '../../text/messages.js';
import { Conditions, Watchdog } from './waiting.js';

/** How long the reading may take to notice that the session was closed. */
const READING_MS = 250;
const COURTESY_MS = 500;
const MOST_LINES_IN_AN_ANSWER = 10_000;
const QUOTED_LENGTH = 80;

const texts = defineTexts('arbiter.link', {
  stranger: {
    en: '{target} is not an arbiter: it greets with “{line}”. Check the port and --game.',
    es: '{target} no es un árbitro: saluda con «{line}». Revisa el puerto y --game.',
  },
  noGreeting: {
    en: 'The server sent no greeting in {ms} ms. Check the port and --game.',
    es: 'El servidor no ha saludado en {ms} ms. Revisa el puerto y --game.',
  },
  silent: {
    en: 'The server did not answer {command} in {ms} ms. --timeout allows more.',
    es: 'El servidor no ha respondido a {command} en {ms} ms. Con --timeout se le da más tiempo.',
  },
  farewell: { en: 'The server said goodbye: {text}', es: 'El servidor se ha despedido: {text}' },
  closed: { en: 'The server closed the connection.', es: 'El servidor ha cerrado la conexión.' },
  refused: {
    en: 'The server refused {command}: {reason}',
    es: 'El servidor ha rechazado {command}: {reason}',
  },
});

/** The server does not let the play go on. */
export class Trouble extends Error {
  constructor(readonly detail: Message) {
    super(say(detail, 'en'));
  }
}

export interface Outcome {
  readonly command: string;
  /** The error code, if it was refused. */
  readonly code: string | undefined;
  readonly reason: string;
  /** The events between the reply before and this one. */
  readonly lines: readonly Line[];
}

export function refusalOf({ command, code, reason }: Outcome): Message {
  return texts.refused({ command, reason: `${reason} (${code})`.trim() });
}

interface Asked {
  readonly command: string;
  readonly lines: Line[];
  resolve(outcome: Outcome): void;
  reject(trouble: Trouble): void;
}

/** A player's connection. It reads all the time, so anyone may ask or wait, and it notices a server that has stalled. */
export class PlayerSession {
  readonly state: TableState;
  readonly addresses: { readonly local: string; readonly remote: string };
  private readonly conditions = new Conditions();
  private readonly listeners = new Set<(line: Line) => void>();
  private readonly asked: Asked[] = [];
  private readonly watchdog: Watchdog;
  private greeting: Line | undefined;
  private trouble: Trouble | undefined;

  private constructor(
    private readonly client: Client,
    ms: number,
  ) {
    this.state = client.state;
    this.addresses = client.connection.addresses;
    this.watchdog = new Watchdog(ms, () => {
      const command = this.asked[0]?.command;
      if (!this.greeting) this.lose(texts.noGreeting({ ms }));
      else if (command) this.lose(texts.silent({ command, ms }));
      else this.send('PING');
    });
    void this.read();
  }

  /** This and every other wait reject with a `Trouble`. */
  static async open(target: Target, timeoutMs: number): Promise<PlayerSession> {
    const client = await Client.connect({ target, timeoutMs, name: 'player' }).catch((error) => {
      throw new Trouble(explainConnectError(error, target));
    });
    const session = new PlayerSession(client, timeoutMs);
    const isGreeted = (): boolean => session.greeting?.kind === 'HELLO';
    await session.until(() => session.greeting !== undefined);
    if (isGreeted()) return session;
    const line = session.greeting?.raw.slice(0, QUOTED_LENGTH) ?? '';
    throw session.lose(texts.stranger({ target: formatTarget(target), line }));
  }

  /** `state` has already followed each line. It returns the way to stop listening. */
  listen(listener: (line: Line) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  ask(command: string): Promise<Outcome> {
    if (this.trouble) return Promise.reject(this.trouble);
    if (this.asked.length === 0) this.watchdog.feed();
    this.client.send(command);
    return new Promise((resolve, reject) => this.asked.push({ command, lines: [], resolve, reject }));
  }

  /** For a command that a sound server does not refuse. */
  async demand(command: string): Promise<readonly Line[]> {
    const outcome = await this.ask(command);
    if (outcome.code !== undefined) throw new Trouble(refusalOf(outcome));
    return outcome.lines;
  }

  /** For a command whose answer does not matter. */
  send(command: string): void {
    this.ask(command).catch(() => {});
  }

  /** `isMet` is tried after each line. */
  async until(isMet: () => boolean): Promise<void> {
    let wasMet = false;
    await this.conditions.until(() => {
      wasMet = isMet();
      return wasMet || this.trouble !== undefined;
    });
    if (!wasMet) throw this.trouble;
  }

  async close(): Promise<void> {
    this.listeners.clear();
    await Promise.race([this.ask('QUIT').catch(() => {}), sleep(COURTESY_MS, undefined, { ref: false })]);
    this.lose(texts.closed());
  }

  private async read(): Promise<void> {
    while (!this.trouble) {
      const { found } = await this.client.hear(() => true, READING_MS);
      if (found) this.receive(found);
      else if (!this.client.isOpen) this.lose(texts.closed());
    }
    await this.client.close();
  }

  private receive(line: Line): void {
    if (line.kind === 'BYE') this.lose(line.text ? texts.farewell({ text: line.text }) : texts.closed());
    if (this.trouble) return;
    this.greeting ??= line;
    const lines = this.asked[0]?.lines;
    if (isReply(line)) this.settle(line);
    else if (lines && lines.length < MOST_LINES_IN_AN_ANSWER) lines.push(line);
    for (const listener of this.listeners) listener(line);
    this.conditions.check();
  }

  private settle(reply: Reply): void {
    const asked = this.asked.shift();
    const { code, reason } = reply.kind === 'err' ? reply : { code: undefined, reason: '' };
    asked?.resolve({ command: asked.command, lines: asked.lines, code, reason });
    this.watchdog.feed();
  }

  private lose(cause: Message): Trouble {
    this.trouble ??= new Trouble(cause);
    this.watchdog.stop();
    for (const { reject } of this.asked.splice(0)) reject(this.trouble);
    this.conditions.check();
    return this.trouble;
  }
}
