// One start of a client. The bench is its server and the person at its keyboard, and watches the wire and the screen.
import { once } from 'node:events';
import { createServer, type Server, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Spelt } from '../../../../protocol/ruleta/client/dialect.js';
import { type Evidence, hasOwnNetwork, TerminalProcess } from '../../../kit/engine.js';
import {
  Connection,
  decode,
  type Framing,
  frame,
  preambleOf,
  sniffFraming,
  type Target,
  Unframer,
  type WireEvent,
} from '../../../kit/wire.js';
import { Screen } from './screen.js';
import { answerTo, type Script } from './script.js';

const POLL_MS = 15;
/** A client that has been idle for so long has dealt with what it was given. */
const REST_MS = 30;
/** Nagle's algorithm may hold its next write back for 40 ms. */
const NEXT_WRITE_MS = 60;
/** The same, for one that is never seen asleep. */
const BUSY_REST_MS = 400;
const QUESTION_MS = 300;
/** Times the time-out: a build tool may come first. */
const START_TIMEOUTS = 10;
const MOST_QUESTIONS = 5;
const MOST_MESSAGES = 20;
const MOST_LINES_RECORDED = 150;

/** A transcript tells what the client did, and this connection is the server's end. */
const AS_THE_CLIENT: Partial<Record<WireEvent['direction'], WireEvent['direction']>> = {
  sent: 'received',
  received: 'sent',
  closed: 'left',
  reset: 'aborted',
  left: 'closed',
  aborted: 'reset',
};

/** How to start one client, and how its own server would talk to it. */
export interface Profile {
  readonly command: string;
  /** What stands for `{host}` and `{port}`. */
  readonly given: Target;
  /** Where it may call instead. */
  readonly otherPorts: readonly number[];
  readonly framing: Omit<Framing, 'receive'>;
  /** It reads a reply up to an empty line. */
  readonly endsWithBlank: boolean;
  readonly greets: boolean;
  /** Whether to answer what it sends by itself as it connects. */
  readonly answersFirst: boolean;
  /** It pauses, so that being idle shows nothing. */
  readonly isSlow: boolean;
  /** What it prints when all goes well. */
  readonly usualLines: readonly string[];
}

export interface SessionSetup {
  readonly script: Script;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal | undefined;
}

export class Session {
  readonly log: WireEvent[] = [];
  readonly script: Script;
  readonly screen: Screen;
  /** Where it connected to. */
  arrival: Target | undefined;
  /** It wanted the address typed. */
  askedForAddress = false;
  spokeFirst = false;
  /** How it frames what it sends, once it has sent a message. */
  sends: Framing | undefined;
  /** It did not sleep once during the last wait. */
  wasBusy = false;
  private terminal: TerminalProcess | undefined;
  private connection: Connection | undefined;
  private listeners: Server[] = [];
  private readonly answered = new Set<Spelt | undefined>();
  private bytes = Buffer.alloc(0);
  private taken = 0;
  /** Where in the log the step that is being judged began. */
  private stepStart = 0;

  constructor(
    public profile: Profile,
    readonly setup: SessionSetup,
    private readonly isCareful = profile.isSlow,
  ) {
    this.script = setup.script;
    this.screen = new Screen(() => this.terminal?.rows() ?? [], profile.usualLines);
  }

  get exitCode(): number | undefined {
    return this.terminal?.exitCode;
  }

  get hasEnded(): boolean {
    return this.exitCode !== undefined;
  }

  get floods(): boolean {
    return !!this.terminal?.floods || this.connection?.state === 'flooded';
  }

  /** What has happened since the step began, with the rows that no line end has closed. */
  get evidence(): Evidence {
    const { lines, rows } = this.screen;
    for (const row of rows().filter((each) => !lines.includes(each))) this.noteLine(row);
    return { events: this.log.slice(this.stepStart) };
  }

  beginStep({ keepsEvidence = false } = {}): void {
    if (!keepsEvidence) this.stepStart = this.log.length;
    this.screen.mark();
  }

  /** Gives up at the time-out, or sooner once the client has been idle for `idleMs`. */
  async until(
    isDone: () => boolean,
    idleMs = this.patienceMs,
    mostMs = this.longestWaitMs,
  ): Promise<boolean> {
    const activity = (): number => this.bytes.length + this.log.length + (this.terminal?.written ?? 0);
    const start = performance.now();
    // A client that shows each line slowly is not late while it is still catching up.
    const isLate = (): boolean => performance.now() > Math.max(start, this.screen.caughtUpAt) + mostMs;
    let [idle, before] = [0, activity()];
    this.wasBusy = process.platform === 'linux';
    while (!isDone()) {
      const isOver = this.hasEnded || this.floods || this.setup.signal?.aborted;
      if ((isOver && idle > 0) || idle >= idleMs || isLate()) return false;
      await sleep(POLL_MS);
      const isAsleep = isOver || this.terminal?.isAsleep();
      this.wasBusy &&= !isAsleep;
      idle = isOver || (isAsleep && activity() === before) ? idle + POLL_MS : 0;
      before = activity();
    }
    return true;
  }

  /** Lets it deal with what it has been given. */
  async rest(idleMs = this.isCareful ? 4 * REST_MS : REST_MS): Promise<void> {
    await this.until(() => false, idleMs, idleMs + BUSY_REST_MS);
  }

  async listen(): Promise<void> {
    const { given, otherPorts } = this.profile;
    const hosts = hasOwnNetwork() ? [undefined] : [...new Set([given.host, '127.0.0.1', '::1'])];
    for (const port of new Set([given.port, ...otherPorts]))
      for (const host of hosts) {
        const listener = createServer({ noDelay: true }, (socket) => void this.accept(socket));
        this.listeners.push(listener.listen({ port, host }));
        // The given one is known to be free, and the others are only a kindness.
        await once(listener, 'listening').catch(() => {});
      }
  }

  /** Starts it, and answers its questions until `isReady`. */
  async launch(isReady = (): boolean => !!this.connection, idleMs = 2 * this.patienceMs): Promise<boolean> {
    const { command, given } = this.profile;
    const { timeoutMs, signal } = this.setup;
    if (signal?.aborted) return false;
    const filled = command.replaceAll('{host}', given.host).replaceAll('{port}', String(given.port));
    this.terminal = await TerminalProcess.start(filled, (line) => this.noteLine(line));
    const startMs = START_TIMEOUTS * timeoutMs;
    for (let asked = 0; asked < MOST_QUESTIONS; asked++) {
      const hasQuestion = (): boolean => isReady() || this.answerToQuestion() !== undefined;
      if (!(await this.until(hasQuestion, idleMs, startMs))) break;
      if (await this.until(isReady, QUESTION_MS, timeoutMs)) break;
      const answer = this.answerToQuestion();
      this.askedForAddress ||= answer === given.host;
      if (answer !== undefined) this.type(answer);
    }
    return isReady();
  }

  /** Greets it, and answers what it asks or says before it takes commands. */
  async welcome(): Promise<void> {
    const { framing, greets, answersFirst } = this.profile;
    const preamble = preambleOf({ ...framing, receive: 'stream' });
    if (preamble) this.connection?.write(preamble);
    if (greets) this.say([this.script.ok('greeting')]);
    for (let asked = 0; asked < MOST_QUESTIONS; asked++) {
      await this.rest();
      const messages = this.take();
      const isOwn = messages.some((message) => !this.script.nameOf(message));
      this.spokeFirst ||= isOwn;
      if (answersFirst || !isOwn) await this.answer(messages);
      const answer = this.answerToQuestion();
      if (answer === undefined) return;
      this.type(answer);
    }
  }

  /** Gives the first of the login's commands that it did not send. A client may have sent them by itself. */
  async logIn(): Promise<string | undefined> {
    for (const name of ['user', 'password'] as const)
      if (!this.answered.has(name) && !this.answered.has('password') && !(await this.play(name)))
        return this.script.command(name);
    return undefined;
  }

  /** Types a command, and answers it in whatever form it comes. False if it does not. */
  async play(name: Spelt, reply?: readonly string[]): Promise<boolean> {
    this.beginStep();
    const command = this.script.command(name);
    this.type(command);
    const isIt = (message: string): boolean => this.script.nameOf(message) === this.script.nameOf(command);
    const messages = await this.hear((heard) => heard.some(isIt), false);
    await this.answer(messages, reply);
    return messages.some(isIt);
  }

  type(line: string): void {
    this.screen.expect([line]);
    this.note('typed', line);
    this.terminal?.type(line);
  }

  /** The messages that have come once they are as `isWhole` wants, and any that follow at once. */
  async hear(
    isWhole = (messages: string[]): boolean => messages.length > 0,
    wantsAll = true,
  ): Promise<string[]> {
    const hasCome = await this.until(() => isWhole(this.unread().messages));
    if (hasCome && (wantsAll || this.bytes.at(-1) !== 0x0a)) await this.rest(NEXT_WRITE_MS);
    return this.take();
  }

  async answer(messages: readonly string[], reply?: readonly string[]): Promise<void> {
    for (const message of messages.slice(0, MOST_MESSAGES)) {
      const name = this.script.nameOf(message);
      this.answered.add(name);
      this.say(reply ?? this.script.replyTo(name));
      await this.rest();
    }
  }

  /** As one message, so that a client that reads once gets all of it. */
  say(lines: readonly string[]): void {
    const { framing, endsWithBlank } = this.profile;
    this.screen.expect(lines);
    this.connection?.write(
      frame(Buffer.from([...lines, ...(endsWithBlank ? [''] : [])].join('\n')), framing),
    );
  }

  /** The server goes away. */
  async hangUp(): Promise<void> {
    for (const listener of this.listeners.splice(0)) listener.close();
    await this.connection?.leave(0);
  }

  async leave(): Promise<void> {
    const events = this.log.length;
    this.terminal?.stop();
    await this.hangUp();
    this.log.length = events;
  }

  private get longestWaitMs(): number {
    return this.setup.timeoutMs * (this.isCareful ? 2 : 1);
  }

  private get patienceMs(): number {
    return this.isCareful ? this.setup.timeoutMs : this.setup.timeoutMs / 3;
  }

  private answerToQuestion(): string | undefined {
    return this.hasEnded
      ? undefined
      : answerTo(this.screen.prompt, this.connection ? undefined : this.profile.given);
  }

  /** A client may call once only to see that the server is there, so the latest connection counts. */
  private async accept(socket: Socket): Promise<void> {
    const target = { host: (socket.localAddress ?? '').replace('::ffff:', ''), port: socket.localPort ?? 0 };
    void this.connection?.leave(0);
    this.arrival = target;
    this.connection = await Connection.open(
      { ...target, connect: async () => socket },
      { name: 'client', timeoutMs: this.setup.timeoutMs, record: (event) => this.noteWire(event) },
    );
  }

  private unread(): { messages: string[]; framing: Framing; end: number } {
    const framing = this.sends ?? { send: 'lf', blockSize: 0, ...sniffFraming(this.bytes) };
    const payload = new Unframer(framing).push(this.bytes);
    const lines = decode(payload.subarray(this.taken)).split('\n');
    return { messages: lines.map((line) => line.trim()).filter(Boolean), framing, end: payload.length };
  }

  private take(): string[] {
    const { messages, framing, end } = this.unread();
    if (messages.length > 0) [this.sends, this.taken] = [framing, end];
    return messages;
  }

  private noteWire(event: WireEvent): void {
    if (event.direction === 'received') this.bytes = Buffer.concat([this.bytes, event.bytes]);
    const direction = AS_THE_CLIENT[event.direction] ?? event.direction;
    const last = this.log.at(-1);
    // Java writes a string byte by byte.
    if (direction === 'sent' && last?.direction === 'sent' && event.at - last.at < POLL_MS)
      this.log[this.log.length - 1] = { ...last, bytes: Buffer.concat([last.bytes, event.bytes]) };
    else this.log.push({ ...event, direction });
  }

  private noteLine(line: string): void {
    if (line === '' || line === this.screen.lines.at(-1)) return;
    this.screen.add(line);
    const typed = this.log.findLast(({ direction }) => direction === 'typed')?.bytes.toString();
    if (this.screen.lines.length <= MOST_LINES_RECORDED && !(typed && line.endsWith(typed)))
      this.note('shown', line);
  }

  private note(direction: WireEvent['direction'], text: string): void {
    this.log.push({ at: performance.now(), client: 'client', direction, bytes: Buffer.from(text) });
  }
}
