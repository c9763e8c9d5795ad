import { Client } from '../../../protocol/pong/client.js';
import { describeInputs, describeSettings, describeState } from '../../../protocol/pong/describe.js';
import { TICKS_PER_SECOND } from '../../../protocol/pong/figures.js';
import { encodeInput, type State } from '../../../protocol/pong/frames.js';
import type { Target, WireEvent } from '../../kit/wire.js';

export const TICK_MS = 1000 / TICKS_PER_SECOND;
/** With no state for so long, the input is sent again anyway. */
const RESEND_MS = 25;
/** States that come closer together than this are one burst, and the host may have read nothing between them. */
const BURST_MS = 8;
const MOST_STATES_AT_ONCE = 600;
const LONGEST_SHOWN = 24;

/** A state as it came. `n` is its place among the connection's, from 0. */
export interface Frame extends State, WireEvent {
  readonly n: number;
}

/** The states stopped coming. */
export class StatesStopped extends Error {
  constructor(readonly client: RecordingClient) {
    super('The host sends no more states');
  }
}

/** What to send after the newest state: a direction, bytes, or nothing. */
export type Steer = (newest: Frame | undefined) => number | Buffer | undefined;
/** `beats` counts the states that came apart, so a stall on either side adds only one. */
type Until = (newest: Frame, beats: number) => boolean;

/** The judge's guest: it keeps every state that it gets, and steers as a case says. */
export class RecordingClient extends Client {
  readonly frames: Frame[] = [];
  /** The connection, and then the settings. */
  readonly opening: WireEvent[] = [];
  /** The close, or the silence, that the states ended in. */
  ending: WireEvent | undefined;

  private constructor(private readonly timeoutMs: number) {
    super(MOST_STATES_AT_ONCE);
    this.on('opened', (event) => this.opening.push(event));
    this.on('settings', (settings, event) =>
      this.opening.push({ ...event, gloss: describeSettings(settings) }),
    );
    this.on('state', (state, event) => {
      const n = this.frames.length;
      this.frames.push(Object.assign(state, event, { n, gloss: describeState(state, n) }));
    });
    this.on('read', () => {
      this.ending = undefined;
    });
    this.on('end', (event) => {
      if (this.fate !== 'flooded') this.ending = event;
    });
  }

  static async open(target: Target, timeoutMs: number): Promise<RecordingClient> {
    const client = new RecordingClient(timeoutMs);
    await client.connect(target, timeoutMs);
    return client;
  }

  get newest(): Frame | undefined {
    return this.frames.at(-1);
  }

  /** It is open, and the last wait for a state ran out. */
  get stalled(): boolean {
    return this.fate === 'open' && this.ending !== undefined;
  }

  input(direction: number, spare = 0): Buffer {
    return encodeInput(direction, performance.now() - this.startedAt, spare);
  }

  /** Gives the event for a transcript, which keeps only the end of a long write. */
  send(input: number | Buffer): WireEvent {
    const bytes = typeof input === 'number' ? this.input(input) : input;
    this.write(bytes);
    return { ...this.event('sent'), bytes: bytes.subarray(-LONGEST_SHOWN), gloss: describeInputs(bytes) };
  }

  /** Steers after each state. The time-out is counted in short waits, so the bench's own stalls do not use it up. */
  async play(steer: Steer, until: Until): Promise<void> {
    let [beats, beatAt, idleMs] = [0, performance.now(), 0];
    for (;;) {
      const before = this.newest;
      const input = steer(before);
      if (input !== undefined) this.write(typeof input === 'number' ? this.input(input) : input);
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

  event(direction: WireEvent['direction']): WireEvent {
    return { at: performance.now(), client: this.name, direction, bytes: Buffer.alloc(0) };
  }
}
