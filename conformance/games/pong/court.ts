// The bench's own idea of the court, and of what two states in a row show.
import { POINTS_TO_WIN, type Settings, SIDE_MARGIN, WALL_MARGIN } from '../../../protocol/pong/figures.js';
import type { Frame } from './recording-client.js';

export interface Court extends Settings {
  /** The ball's x as it touches the host's paddle, and the guest's. */
  readonly left: number;
  readonly right: number;
  /** The y of a ball or a paddle that touches the upper wall. */
  readonly top: number;
  readonly lowestBall: number;
  readonly lowestPaddle: number;
  /** The y of a paddle half-way down. */
  readonly middle: number;
}

export function courtOf(settings: Settings): Court {
  const { width, height, paddleHeight, paddleWidth, ballSize } = settings;
  return {
    ...settings,
    left: SIDE_MARGIN + paddleWidth,
    right: width - SIDE_MARGIN - paddleWidth - ballSize,
    top: WALL_MARGIN,
    lowestBall: height - WALL_MARGIN - ballSize,
    lowestPaddle: height - WALL_MARGIN - paddleHeight,
    middle: (height - paddleHeight) / 2,
  };
}

export function inField({ ballX }: Frame, { left, right }: Court): boolean {
  return ballX >= left && ballX <= right;
}

function sameBall(one: Frame, other: Frame): boolean {
  return one.ballX === other.ballX && one.ballY === other.ballY;
}

export function sameScore(one: Frame, other: Frame): boolean {
  return one.hostScore === other.hostScore && one.guestScore === other.guestScore;
}

export function topScore({ hostScore, guestScore }: Frame): number {
  return Math.max(hostScore, guestScore);
}

export function isWon(frame: Frame | undefined): boolean {
  return !!frame && topScore(frame) >= POINTS_TO_WIN;
}

/** Whether the ball is in play at a state. Otherwise a host may hold the paddles, or put them back. */
export function isFlying(frames: readonly Frame[], n: number, court: Court): boolean {
  const [earlier, before, now] = [frames[n - 2], frames[n - 1], frames[n]];
  if (!earlier || !before || !now) return false;
  return (
    inField(now, court) && sameScore(earlier, now) && !sameBall(earlier, before) && !sameBall(before, now)
  );
}

export function quantile(values: readonly number[], share: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))] ?? 0
  );
}
