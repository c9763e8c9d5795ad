import { type PongBench, tenths } from '../bench.js';
import type { Flight, Turn } from '../flight.js';
import type { Frame } from '../recording-client.js';
import { finale, rally } from '../scenes/play.js';

/** A host that misplaces its paddles seems to hit and miss wrongly. */
export const MISPLACED = ['input.direction', 'paddle.bounds'];
export const SPEED_SHARE = 0.03;

export function around({ recording, pivot }: Turn): Frame[] {
  return recording.span(pivot - 2, pivot + 2);
}

/** All the play that the cases on the ball and the score judge. */
export async function wholeGame(bench: PongBench): Promise<Flight> {
  await rally(bench);
  return finale(bench);
}

export function velocities({
  recording,
  pivot,
  before,
  after,
}: Turn): Record<'x' | 'y' | 'vx' | 'vy' | 'wx' | 'wy', number> {
  const { ballX: x, ballY: y } = recording.at(pivot);
  return { x, y, vx: tenths(before.vx), vy: tenths(before.vy), wx: tenths(after.vx), wy: tenths(after.vy) };
}
