import type { Socket } from 'node:net';
import { BROKEN_PROMISE_MS, STATE_BYTES } from '../../protocol/pong/figures.js';
import type { Direction } from './engine.js';
import { unacknowledgedBytes } from './unacknowledged.js';
import { InputReader } from './wire.js';

const HOLD_TICKS = 4;
/** A flood is read no faster than this, so that it cannot take the processor from the game. */
const MOST_BYTES_A_TICK = 1024 * 1024;
/** After a stall of this process, what came meanwhile is read before anybody is called silent. */
const LEAST_SILENT_TICKS = 10;
const LOOK_EVERY_MS = 200;

/** The host's connection to its guest: which way the guest steers, and whether it is still there. */
export class GuestConnection {
  private readonly inputs = new InputReader();
  private readonly mostUnacknowledged: number;
  private direction: Direction = 0;
  private silentTicks = 0;
  private heardAt = performance.now();
  private nextLookAt = 0;
  private bytesThisTick = 0;

  /** `onLost` may be called more than once. */
  constructor(
    private readonly socket: Socket,
    ticksPerSecond: number,
    onLost: () => void,
  ) {
    this.mostUnacknowledged = (STATE_BYTES * ticksPerSecond * BROKEN_PROMISE_MS) / 1000;
    socket.on('data', (chunk: Buffer) => this.read(chunk));
    socket.on('end', onLost).on('close', onLost);
  }

  /** The direction for this tick. Call it once in each. */
  steer(): Direction {
    this.bytesThisTick = 0;
    this.socket.resume();
    if (++this.silentTicks >= LEAST_SILENT_TICKS) this.lookForLife();
    return this.silentTicks <= HOLD_TICKS ? this.direction : 0;
  }

  /** States are never kept for a guest that has let the system's buffers fill. */
  send(frame: Buffer): void {
    if (this.socket.writableNeedDrain) this.socket.destroy();
    else this.socket.write(frame);
  }

  private read(chunk: Buffer): void {
    this.bytesThisTick += chunk.length;
    if (this.bytesThisTick > MOST_BYTES_A_TICK && !this.socket.writableEnded) this.socket.pause();
    const direction = this.inputs.read(chunk);
    if (direction === undefined) return;
    this.direction = direction;
    this.silentTicks = 0;
    this.heardAt = performance.now();
  }

  private lookForLife(): void {
    const now = performance.now();
    if (now - this.heardAt < BROKEN_PROMISE_MS || now < this.nextLookAt) return;
    if (this.inputs.hasPromised) return void this.socket.destroy();
    this.nextLookAt = Number.POSITIVE_INFINITY;
    void unacknowledgedBytes(this.socket).then((bytes) => {
      if (bytes >= this.mostUnacknowledged) this.socket.destroy();
      this.nextLookAt = performance.now() + LOOK_EVERY_MS;
    });
  }
}
