import { Connection } from '../../../protocol/connection.js';
import { describeInputs, describeSettings, describeState } from '../../../protocol/pong/describe.js';
import { type Settings, TICKS_PER_SECOND } from '../../../protocol/pong/figures.js';
import { encodeInput, FrameReader, type State } from '../../../protocol/pong/frames.js';
import type { Target } from '../../../protocol/target.js';
import type { WireEvent } from '../../../protocol/transcript.js';

export const TICK_MS = 1000 / TICKS_PER_SECOND;
/** With no state for so long, the input is sent again anyway. */
const RESEND_MS = 25;
/** States that come closer together than this are one burst, and the host may have read nothing between them. */
const BURST_MS = 8;
const PARTING_MS = 100;
const FLOOD = { atOnce: 600, eachMs: 1 };
const LONGEST_SHOWN = 24;
/** Only the recorded bytes are used, so any framing would do. */
const RAW = { send: 'none', receive: 'stream', blockSize: 0 } as const;

/** A state as it came. `n` is its place among the connection's, from 0. */
export interface Frame extends State, WireEvent {
  readonly n: number;
}

/** `closed` is the host's doing, whether by FIN or by reset. */
export type Fate = 'open' | 'closed' | 'flooded' | 'left';

/** The states stopped coming. */
export class StatesStopped extends Error {
  constructor(readonly client: RecordingClient) {
    super('The host sends no more states');
  }
}

/** What to send after the newest state: a direction, bytes, or nothing. */
export type Steer = (newest: Frame | undefined) => number | Buffer | undefined;
/** `beats` counts the states that came apart, so a stall on either side adds only one. */
export type Until = (newest: Frame, beats: number) => boolean;

let opened = 0;

/** One guest's connection, with every state that it got. */
export class RecordingClient {
  readonly frames: Frame[] = [];
  readonly name = `guest${++opened}`;
  readonly startedAt = performance.now();
  /** About one round trip. */
  connectMs = 0;
  settings: Settings | undefined;
  /** The connection, and then the settings. */
  readonly opening: WireEvent[] = [];
  /** The close, or the silence, that the states ended in. */
  ending: WireEvent | undefined;
  fate: Fate = 'open';
  private connection: Connection | undefined;
  private arrivedAt = 0;
  private readonly reader = new FrameReader(
    (settings, bytes) => {
      this.settings = settings;
      this.opening.push({ ...this.arrival(bytes), gloss: describeSettings(settings) });
    },
    (state, bytes) => {
      const n = this.frames.length;
      this.frames.push(Object.assign(state, this.arrival(bytes), { n, gloss: describeState(state, n) }));
    },
  );

  private constructor(private readonly timeoutMs: number) {}

  static async open(target: Target, timeoutMs: number): Promise<RecordingClient> {
    const client = new RecordingClient(timeoutMs);
    const record = (event: WireEvent): void => client.hear(event);
    client.connection = await Connection.open(target, { name: client.name, framing: RAW, timeoutMs, record });
    client.connectMs = performance.now() - client.startedAt;
    return client;
  }

  get newest(): Frame | undefined {
    return this.frames.at(-1);
  }

  /** It is open, and the last wait for a state ran out. */
  get stalled(): boolean {
    return this.fate === 'open' && this.ending !== undefined;
  }

  /** The bytes of a frame that is not whole. */
  get unfinished(): WireEvent[] {
    return this.reader.unfinished.length > 0 ? [this.arrival(this.reader.unfinished)] : [];
  }

  input(direction: number, spare = 0): Buffer {
    return encodeInput(direction, performance.now() - this.startedAt, spare);
  }

  /** Gives the event for a transcript, which keeps only the end of a long write. */
  send(input: number | Buffer): WireEvent {
    const bytes = typeof input === 'number' ? this.input(input) : input;
    this.connection?.write(bytes);
    return { ...this.event('sent'), bytes: bytes.subarray(-LONGEST_SHOWN), gloss: describeInputs(bytes) };
  }

  /** Waits for the host to do anything. */
  async changed(ms: number): Promise<boolean> {
    return this.fate === 'open' && !!(await this.connection?.changed(performance.now() + ms));
  }

  /** Steers after each state. The time-out is counted in short waits, so the bench's own stalls do not use it up. */
  async play(steer: Steer, until: Until): Promise<void> {
    let [beats, beatAt, idleMs] = [0, performance.now(), 0];
    for (;;) {
      const before = this.newest;
      const input = steer(before);
      if (input !== undefined) this.connection?.write(typeof input === 'number' ? this.input(input) : input);
      const resendAt = performance.now() + RESEND_MS;
      while (this.newest === before && performance.now() < resendAt)
        if (!(await this.changed(resendAt - performance.now()))) break;

      const { newest } = this;
      if (newest && newest !== before) {
        idleMs = 0;
        if (newest.at - beatAt >= BURST_MS) [beats, beatAt] = [beats + 1, newest.at];
        if (until(newest, beats)) return;
      } else idleMs += RESEND_MS;
      if (idleMs >= this.timeoutMs) this.ending ??= this.event('silence');
      if (this.fate !== 'open' || idleMs >= this.timeoutMs) throw new StatesStopped(this);
    }
  }

  /** Sends one thing, or nothing, for so many beats. */
  hold(input: number | undefined, beats: number): Promise<void> {
    return this.play(
      () => input,
      (_newest, passed) => passed >= beats,
    );
  }

  stopReading(): void {
    this.connection?.stopReading();
  }

  async leave(): Promise<void> {
    await this.connection?.leave(this.fate === 'open' ? PARTING_MS : 0);
  }

  reset(): void {
    this.connection?.abort();
  }

  event(direction: WireEvent['direction']): WireEvent {
    return { at: performance.now(), client: this.name, direction, bytes: Buffer.alloc(0) };
  }

  private arrival(bytes: Buffer): WireEvent {
    return { at: this.arrivedAt, client: this.name, direction: 'received', bytes };
  }

  private hear(event: WireEvent): void {
    const { direction, at, bytes } = event;
    this.connection?.take();
    if (direction === 'opened') this.opening.push(event);
    else if (direction === 'received') this.receive(bytes, at);
    else if (direction !== 'sent' && this.fate === 'open') {
      this.fate = direction === 'closed' || direction === 'reset' ? 'closed' : 'left';
      this.ending = event;
    }
  }

  private receive(bytes: Buffer, at: number): void {
    this.arrivedAt = at;
    this.ending = undefined;
    this.reader.push(bytes);
    if (this.frames.length < FLOOD.atOnce + FLOOD.eachMs * (at - this.startedAt)) return;
    this.fate = 'flooded';
    this.reset();
  }
}
