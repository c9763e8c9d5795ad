// A case's client and its replies. Each assertion ends the case with the bytes that show why.

import type { WireEvent } from '../../protocol/transcript.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { type Evidence, fail, inconclusive } from '../engine/case.js';
import { type LineClient, type LineMatch, matches, type Received } from './line-client.js';
import { isPassedOver, type LineProtocol } from './line-protocol.js';
import { described, expectations, inTurn, mismatch } from './mismatch.js';
import { isLine, mustTake } from './mistakes.js';
import type { Line } from './model.js';
import { type OwnCommands, refusedControl } from './own-commands.js';
import type { Supervisor } from './supervisor.js';

/** How long a line that must not come is waited for. */
export const QUIET_MS = 250;

const texts = defineTexts('kit.client', {
  noRefusal: {
    en: 'The suite needs a "refusal", to say what one looks like.',
    es: 'La batería necesita un "refusal", que diga cómo es un rechazo.',
  },
  noControl: {
    en: 'mustBeRefused() needs { control: reply }, with the reply to a like command that the server must accept.',
    es: 'mustBeRefused() necesita { control: respuesta }, con la respuesta a un comando parecido que el servidor deba aceptar.',
  },
});

/** What the server answered. There is always at least one line. */
export class Reply implements Evidence {
  constructor(
    readonly sent: string | undefined,
    readonly lines: readonly string[],
    readonly events: readonly WireEvent[],
    private readonly protocol: LineProtocol,
  ) {}

  /** Its lines, with LF between them. */
  get text(): string {
    return this.lines.join('\n');
  }

  get isRefusal(): boolean {
    const { refusal } = this.protocol;
    if (refusal === undefined) throw new UserError(texts.noRefusal());
    return this.lines.some((line) => matches(line, refusal));
  }

  /** These lines and no others, each exactly a text or matching a pattern. */
  mustBe(...lines: readonly Line[]): this {
    mustTake(lines.length > 0 && lines.every(isLine), 'mustBe()', 'lines');
    const isRight = (line: Line, at: number): boolean => matches(this.lines[at] ?? '', line);
    if (lines.length === this.lines.length && lines.every(isRight)) return this;
    return this.fail(inTurn(lines));
  }

  /** Gives the match, with its groups. */
  mustMatch(pattern: RegExp): RegExpMatchArray {
    mustTake(pattern instanceof RegExp, 'mustMatch()', 'pattern');
    return this.text.match(pattern) ?? this.fail(described(pattern));
  }

  mustBeAccepted(): this {
    return this.isRefusal ? this.fail(expectations.acceptance()) : this;
  }

  /** `control` is the reply to a like command that is right. A server that refuses that too has shown nothing. */
  mustBeRefused(options: { readonly control: Reply }): this {
    const control = options?.control;
    if (!(control instanceof Reply)) throw new UserError(texts.noControl());
    if (!this.refuses(control)) this.fail(expectations.refusal());
    if (control.isRefusal) inconclusive(refusedControl(control.sent ?? ''), this, control);
    return this;
  }

  protected refuses(_control: Reply): boolean {
    return this.isRefusal;
  }

  protected fail(expected: Message): never {
    return fail(mismatch(this.sent, expected, this), this);
  }
}

export class Client {
  private lastSent: string | undefined;
  /** Unasked lines that came while a reply was awaited. */
  private readonly setAside: Reply[] = [];

  constructor(
    private readonly connection: LineClient,
    private readonly protocol: LineProtocol,
    private readonly supervisor: Supervisor,
    private readonly commands: OwnCommands,
  ) {}

  /** The name that it logs in under. The server has never been sent it before. */
  get name(): string {
    return this.connection.name;
  }

  /** Sends one line, and does not wait. */
  send(line: string): void {
    mustTake(typeof line === 'string', 'send()', 'string');
    this.lastSent = line;
    this.supervisor.step(() => this.connection.send(line));
  }

  /** Sends just this, with no line end. */
  sendRaw(data: string | Buffer): void {
    this.lastSent = data.toString();
    this.supervisor.step(() => this.connection.sendRaw(data));
  }

  /** Sends one line, and reads its reply. */
  ask(line: string, last?: LineMatch): Promise<Reply> {
    this.send(line);
    return this.read(last);
  }

  /** The next line, or all those up to one that matches `last`. The case fails if it does not come. */
  read(last?: LineMatch): Promise<Reply> {
    const isUnasked = (line: string): boolean => isPassedOver(this.protocol, line);
    const isLast = (line: string): boolean => !isUnasked(line) && (last === undefined || matches(line, last));
    return this.wait(
      () => this.connection.until(isLast),
      (received) => {
        const { lines, missing, events } = received;
        if (missing) fail(mismatch(this.lastSent, described(last), received), received);
        this.keep(lines.filter(isUnasked), events);
        const reply = new Reply(
          this.lastSent,
          lines.filter((line) => !isUnasked(line)),
          events,
          this.protocol,
        );
        if (reply.sent !== undefined && this.protocol.refusal !== undefined)
          this.commands.note(reply.sent, reply, !reply.isRefusal);
        return reply;
      },
    );
  }

  /** Waits for a line that it did not ask for. Other lines may come first. */
  mustBeTold(line: LineMatch): Promise<Reply> {
    const told = this.takeSetAside(line);
    if (told) return this.supervisor.wait(async () => told);
    return this.wait(
      () => this.connection.until(line),
      (received) => {
        const { lines, missing, events } = received;
        if (missing) fail(mismatch(undefined, described(line), received), received);
        this.keep(lines.slice(0, -1), events);
        return new Reply(undefined, lines.slice(-1), events, this.protocol);
      },
    );
  }

  /** No such line has come, or comes within a moment. Check first that whoever should get it has. */
  mustNotBeTold(line: LineMatch, withinMs = QUIET_MS): Promise<void> {
    const told = this.takeSetAside(line);
    return this.wait(
      () => this.connection.until(line, told ? 0 : withinMs),
      (received) => {
        const got = told?.text ?? received.line;
        if (got !== undefined)
          fail(mismatch(undefined, expectations.noSuchLine(), { lines: [got] }), told ?? received);
        this.keep(received.lines, received.events);
      },
    );
  }

  /** The server closes the connection. Any last lines may come first. */
  mustClose(): Promise<void> {
    return this.wait(
      () => this.connection.untilClosed(),
      (received) => {
        if (received.missing !== 'closed' && received.missing !== 'reset')
          fail(mismatch(this.lastSent, expectations.end(), received), received);
      },
    );
  }

  /** Leaves without a word. */
  close(): Promise<void> {
    return this.connection.close();
  }

  /** Ends the connection with a TCP reset, as a killed client does. */
  reset(): void {
    this.connection.reset();
  }

  private wait<T>(receive: () => Promise<Received>, judge: (received: Received) => T): Promise<T> {
    return this.supervisor.wait(() => receive().then(judge));
  }

  private keep(lines: readonly string[], events: readonly WireEvent[]): void {
    for (const line of lines) this.setAside.push(new Reply(undefined, [line], events, this.protocol));
  }

  private takeSetAside(line: LineMatch): Reply | undefined {
    const at = this.setAside.findIndex(({ text }) => matches(text, line));
    return at < 0 ? undefined : this.setAside.splice(at, 1)[0];
  }
}
