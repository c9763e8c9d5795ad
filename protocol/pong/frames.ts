// The guest's side of the wire.
import {
  BOUNCE_FLAG,
  HEARTBEAT_MARK,
  INPUT_BYTES,
  LEAST_HEIGHT,
  LEAST_WIDTH,
  LONGEST_SIDE,
  POINT_FLAG,
  SETTINGS_BYTES,
  type Settings,
  SIDE_MARGIN,
  STATE_BYTES,
  WALL_MARGIN,
} from './figures.js';

/** Positions name top left corners. */
export interface State {
  readonly ballX: number;
  readonly ballY: number;
  readonly hostY: number;
  readonly guestY: number;
  readonly bounced: boolean;
  readonly scored: boolean;
  readonly hostScore: number;
  readonly guestScore: number;
  readonly clockMs: number;
}

export function decodeSettings(bytes: Buffer): Settings {
  return {
    width: bytes.readInt16BE(0),
    height: bytes.readInt16BE(2),
    paddleHeight: bytes.readInt16BE(4),
    paddleWidth: bytes.readInt16BE(6),
    ballSize: bytes.readInt16BE(8),
  };
}

/** Whether the settings are within the protocol's ranges. */
export function isPlayable({ width, height, paddleHeight, paddleWidth, ballSize }: Settings): boolean {
  return (
    width >= LEAST_WIDTH &&
    height >= LEAST_HEIGHT &&
    Math.max(width, height) <= LONGEST_SIDE &&
    Math.min(paddleHeight, paddleWidth, ballSize) >= 1 &&
    Math.max(paddleHeight, ballSize) < height - 2 * WALL_MARGIN &&
    width > 2 * (SIDE_MARGIN + paddleWidth + ballSize)
  );
}

function decodeState(bytes: Buffer): State {
  const flags = bytes.readUInt8(8);
  return {
    ballX: bytes.readInt16BE(0),
    ballY: bytes.readInt16BE(2),
    hostY: bytes.readInt16BE(4),
    guestY: bytes.readInt16BE(6),
    bounced: (flags & BOUNCE_FLAG) !== 0,
    scored: (flags & POINT_FLAG) !== 0,
    hostScore: bytes.readUInt8(9),
    guestScore: bytes.readUInt8(10),
    clockMs: bytes.readUInt32BE(12),
  };
}

/** 1 is up, towards y = 0. `direction` may be any signed byte, so that a judge can send a wrong one. */
export function encodeInput(direction: number, clockMs: number, spare = 0): Buffer {
  const bytes = Buffer.alloc(INPUT_BYTES);
  bytes.writeInt8(direction, 0);
  bytes.writeUInt8(spare, 1);
  bytes.writeUInt32BE(Math.floor(clockMs) >>> 0, 2);
  return bytes;
}

/** Stands still, and promises some input every `HEARTBEAT_MS` from now on. */
export function encodeHeartbeat(clockMs: number): Buffer {
  return encodeInput(0, clockMs, HEARTBEAT_MARK);
}

/** Cuts what a host sends into its settings and its states, however TCP has split or joined them. */
export class FrameReader {
  private pending: Buffer = Buffer.alloc(0);
  private settled = false;

  constructor(
    private readonly onSettings: (settings: Settings, bytes: Buffer) => void,
    private readonly onState: (state: State, bytes: Buffer) => void,
  ) {}

  /** The start of a frame that is not whole yet. */
  get unfinished(): Buffer {
    return this.pending;
  }

  push(chunk: Buffer): void {
    this.pending = Buffer.concat([this.pending, chunk]);
    if (!this.settled) {
      if (this.pending.length < SETTINGS_BYTES) return;
      this.settled = true;
      const bytes = this.take(SETTINGS_BYTES);
      this.onSettings(decodeSettings(bytes), bytes);
    }
    while (this.pending.length >= STATE_BYTES) {
      const bytes = this.take(STATE_BYTES);
      this.onState(decodeState(bytes), bytes);
    }
  }

  private take(count: number): Buffer {
    const bytes = this.pending.subarray(0, count);
    this.pending = this.pending.subarray(count);
    return bytes;
  }
}
