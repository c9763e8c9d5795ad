// The host's side of the wire.
import {
  BOUNCE_FLAG,
  HEARTBEAT_MARK,
  INPUT_BYTES,
  POINT_FLAG,
  SETTINGS_BYTES,
  type Settings,
  STATE_BYTES,
} from '../../protocol/pong/figures.js';
import type { Direction, Game } from './engine.js';

function frameOf(size: number, lengths: readonly number[]): Buffer {
  const frame = Buffer.alloc(size);
  for (const [place, length] of lengths.entries()) frame.writeInt16BE(Math.round(length), 2 * place);
  return frame;
}

export function settingsFrame({ width, height, paddleHeight, paddleWidth, ballSize }: Settings): Buffer {
  return frameOf(SETTINGS_BYTES, [width, height, paddleHeight, paddleWidth, ballSize]);
}

export function stateFrame(game: Game, clockMs: number): Buffer {
  const frame = frameOf(STATE_BYTES, [game.ballX, game.ballY, ...game.paddleY]);
  frame.set([(game.bounce ? BOUNCE_FLAG : 0) | (game.point ? POINT_FLAG : 0), ...game.score], 8);
  frame.writeUInt32BE(Math.floor(clockMs) >>> 0, 12);
  return frame;
}

/** Reads a guest's inputs, however TCP has cut them, and keeps nothing but the newest. */
export class InputReader {
  hasPromised = false;
  private unfinished: Buffer = Buffer.alloc(0);

  /** The newest direction, if these bytes complete an input. */
  read(chunk: Buffer): Direction | undefined {
    const bytes = Buffer.concat([this.unfinished, chunk]);
    const whole = bytes.length - (bytes.length % INPUT_BYTES);
    this.unfinished = Buffer.from(bytes.subarray(whole));
    for (let at = 0; at < whole && !this.hasPromised; at += INPUT_BYTES)
      this.hasPromised = bytes[at] === 0 && bytes[at + 1] === HEARTBEAT_MARK;
    return whole > 0 ? (Math.sign(bytes.readInt8(whole - INPUT_BYTES)) as Direction) : undefined;
  }
}
