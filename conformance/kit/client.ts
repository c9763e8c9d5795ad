// A case's client and its replies. Each assertion ends the case with the bytes that show why.
import type { WireEvent } from '../../protocol/transcript.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { type Evidence, fail, inconclusive } from '../engine/case.js';
import { type LineClient, type LineMatch, matches, type Received } from './line-client.js';
import type { Line } from './model.js';

const LONGEST_QUOTE = 120;
/** How long a line that must not come is waited for. */
const QUIET_MS = 250;

const texts = defineTexts('kit.client', {
  after: {
    en: 'After {sent}, expected {expected}, and got {got}.',
    es: 'Tras {sent} se esperaba {expected}, y llegó {got}.',
  },
  unasked: { en: 'Expected {expected}, and got {got}.', es: 'Se esperaba {expected}, y llegó {got}.' },
  quoted: { en: '“{text}”', es: '«{text}»' },
  matching: { en: 'a line that matches {pattern}', es: 'una línea que encaje con {pattern}' },
  reply: { en: 'a reply', es: 'una respuesta' },
  refusal: { en: 'a refusal', es: 'un rechazo' },
  acceptance: { en: 'no refusal', es: 'que no hubiera rechazo' },
  noSuchLine: { en: 'no such line for this client', es: 'que este cliente no recibiera esa línea' },
  end: { en: 'the end of the connection', es: 'el cierre de la conexión' },
  silence: { en: 'only silence', es: 'solo silencio' },
  partial: { en: '{text} with no line end', es: '{text} sin fin de línea' },
  flood: { en: 'a flood of bytes', es: 'una avalancha de bytes' },
  andThen: { en: '{lines}, and then {ending}', es: '{lines}, y después {ending}' },
  refusedControl: {
    en: 'The server also refused {sent}, which it should accept, so its refusal proves nothing.',
    es: 'El servidor también rechazó {sent}, que debía aceptar, así que su rechazo no prueba nada.',
  },
});

/** The lines of a protocol that mean something in themselves. */
export interface LineKinds {
  /** Any refusal. */
  readonly refusal?: Line | undefined;
  /** Lines that may come at any moment. They are never taken for a reply. */
  readonly unasked?: Line | undefined;
}

function quoted(...lines: readonly string[]): Message {
  const text = lines.join('\n');
  return texts.quoted({ text: text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text });
}

function described(match: LineMatch | undefined): Message {
  if (typeof match === 'string') return quoted(match);
  return match instanceof RegExp ? texts.matching({ pattern: String(match) }) : texts.reply();
}

function whatCame({ lines, missing, partial }: Received): Message {
  if (!missing) return quoted(...lines);
  if (missing === 'flooded') return texts.flood();
  const silence = missing === 'partial' ? texts.partial({ text: quoted(partial) }) : texts.silence();
  const ending = missing === 'silence' || missing === 'partial' ? silence : texts.end();
  return lines.length > 0 ? texts.andThen({ lines: quoted(...lines), ending }) : ending;
}

function contrast(sent: string | undefined, expected: Message, got: Message): Message {
  return sent === undefined
    ? texts.unasked({ expected, got })
    : texts.after({ sent: quoted(sent), expected, got });
}

/** Says that a wait did not bring its line. */
export function mismatch(
  sent: string | undefined,
  expected: LineMatch | undefined,
  received: Received,
): Message {
  return contrast(sent, described(expected), whatCame(received));
}

/** What the server answered. There is always at least one line. */
export class Reply implements Evidence {
  constructor(
    readonly sent: string | undefined,
    readonly lines: readonly string[],
    readonly events: readonly WireEvent[],
    private readonly kinds: LineKinds,
  ) {}

  /** Its lines, with LF between them. */
  get text(): string {
    return this.lines.join('\n');
  }

  get isRefusal(): boolean {
    const { refusal } = this.kinds;
    if (refusal === undefined) throw new TypeError('The suite has no "refusal", to say what one looks like');
    return this.lines.some((line) => matches(line, refusal));
  }

  /** These lines and no others, each exactly a text or matching a pattern. */
  mustBe(...lines: readonly Line[]): this {
    if (lines.length === 0 || !lines.every((line) => typeof line === 'string' || line instanceof RegExp))
      throw new TypeError('mustBe takes texts and regular expressions');
    const isRight = (line: Line, at: number): boolean => matches(this.lines[at] ?? '', line);
    if (lines.length === this.lines.length && lines.every(isRight)) return this;
    return this.fail(lines.length === 1 ? described(lines[0]) : quoted(...lines.map(String)));
  }

  /** Gives the match, with its groups. */
  mustMatch(pattern: RegExp): RegExpMatchArray {
    if (!(pattern instanceof RegExp)) throw new TypeError('mustMatch takes a regular expression');
    return this.text.match(pattern) ?? this.fail(described(pattern));
  }

  mustBeAccepted(): this {
    return this.isRefusal ? this.fail(texts.acceptance()) : this;
  }

  /** `control` is the reply to a like command that is right. A server that refuses that too has shown nothing. */
  mustBeRefused(options: { readonly control: Reply }): this {
    const control = options?.control;
    if (!(control instanceof Reply))
      throw new TypeError('mustBeRefused takes { control }, an accepted reply');
    if (!this.isRefusal) this.fail(texts.refusal());
    if (control.isRefusal)
      inconclusive(texts.refusedControl({ sent: quoted(control.sent ?? '') }), this, control);
    return this;
  }

  private fail(expected: Message): never {
    return fail(contrast(this.sent, expected, quoted(...this.lines)), this);
  }
}

/** Follows a wait, so that a case cannot pass by not awaiting it. */
export type Track = <T>(wait: Promise<T>) => Promise<T>;

export class Client {
  private lastSent: string | undefined;
  /** Unasked lines that came while a reply was awaited. */
  private readonly setAside: Reply[] = [];

  constructor(
    private readonly connection: LineClient,
    private readonly kinds: LineKinds,
    private readonly track: Track,
  ) {}

  /** The name that it logs in under. The server has never been sent it before. */
  get name(): string {
    return this.connection.name;
  }

  /** Sends one line, and does not wait. */
  send(line: string): void {
    if (typeof line !== 'string') throw new TypeError('A line must be a text');
    this.lastSent = line;
    this.connection.send(line);
  }

  /** Sends just this, with no line end. */
  sendRaw(data: string | Buffer): void {
    this.lastSent = data.toString();
    this.connection.sendRaw(data);
  }

  /** Sends one line, and reads its reply. */
  ask(line: string, last?: LineMatch): Promise<Reply> {
    this.send(line);
    return this.read(last);
  }

  /** The next line, or all those up to one that matches `last`. The case fails if it does not come. */
  read(last?: LineMatch): Promise<Reply> {
    const { unasked } = this.kinds;
    const isUnasked = (line: string): boolean => unasked !== undefined && matches(line, unasked);
    const isLast = (line: string): boolean => !isUnasked(line) && (last === undefined || matches(line, last));
    return this.wait(this.connection.until(isLast), (received) => {
      const { lines, missing, events } = received;
      if (missing) fail(mismatch(this.lastSent, last, received), received);
      this.keep(lines.filter(isUnasked), events);
      return new Reply(
        this.lastSent,
        lines.filter((line) => !isUnasked(line)),
        events,
        this.kinds,
      );
    });
  }

  /** Waits for a line that it did not ask for. Other lines may come first. */
  mustBeTold(line: LineMatch): Promise<Reply> {
    const told = this.takeSetAside(line);
    if (told) return Promise.resolve(told);
    return this.wait(this.connection.until(line), (received) => {
      const { lines, missing, events } = received;
      if (missing) fail(mismatch(undefined, line, received), received);
      this.keep(lines.slice(0, -1), events);
      return new Reply(undefined, lines.slice(-1), events, this.kinds);
    });
  }

  /** No such line has come, or comes within a moment. Check first that whoever should get it has. */
  mustNotBeTold(line: LineMatch, withinMs = QUIET_MS): Promise<void> {
    const told = this.takeSetAside(line);
    return this.wait(this.connection.until(line, told ? 0 : withinMs), (received) => {
      const got = told?.text ?? received.line;
      if (got !== undefined) fail(contrast(undefined, texts.noSuchLine(), quoted(got)), told ?? received);
      this.keep(received.lines, received.events);
    });
  }

  /** The server closes the connection. Any last lines may come first. */
  mustClose(): Promise<void> {
    return this.wait(this.connection.untilClosed(), (received) => {
      if (received.missing !== 'closed' && received.missing !== 'reset')
        fail(contrast(this.lastSent, texts.end(), whatCame(received)), received);
    });
  }

  /** Leaves without a word. */
  close(): Promise<void> {
    return this.connection.close();
  }

  /** Ends the connection with a TCP reset, as a killed client does. */
  reset(): void {
    this.connection.reset();
  }

  private wait<T>(received: Promise<Received>, judge: (received: Received) => T): Promise<T> {
    return this.track(received.then(judge));
  }

  private keep(lines: readonly string[], events: readonly WireEvent[]): void {
    for (const line of lines) this.setAside.push(new Reply(undefined, [line], events, this.kinds));
  }

  private takeSetAside(line: LineMatch): Reply | undefined {
    const at = this.setAside.findIndex(({ text }) => matches(text, line));
    return at < 0 ? undefined : this.setAside.splice(at, 1)[0];
  }
}
