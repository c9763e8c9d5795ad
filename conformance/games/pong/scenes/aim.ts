// Places the guest's paddle so that the ball meets it at a chosen spot. Everything here is positive downwards.

import { ROUNDING } from '../approaches.js';
import { isFlying } from '../court.js';
import type { Recording } from '../recording.js';
import type { Steer } from '../recording-client.js';
import type { Steering } from './steering.js';

export type Shot = 'near' | 'far' | 'spin' | 'spinAlong' | 'edge' | 'wall' | 'top' | 'bottom' | 'miss';

/** Where to be hit, in halves of a paddle, and whether moving. `along` is with the ball's own slant, not against it. */
const PLANS = {
  near: { offset: 0.2, moving: false, along: false },
  far: { offset: 0.82, moving: false, along: false },
  spin: { offset: -0.1, moving: true, along: false },
  spinAlong: { offset: -0.1, moving: true, along: true },
  edge: { offset: 0.82, moving: true, along: true },
  wall: { offset: 0.82, moving: false, along: true },
};
const STATES_MEASURED = 24;
const RUN_UP = 6;
const FOLLOW_THROUGH = 4;
const FLAT = 0.15;

interface Arrival {
  readonly ticks: number;
  /** The y of a paddle that would meet the ball with its centre. */
  readonly y: number;
  readonly slant: number;
  /** Its vertical speed, without a sign. */
  readonly climb: number;
}

export function arrivalOf(recording: Recording): Arrival | undefined {
  const { court, frames } = recording;
  const last = frames.length - 1;
  if (!isFlying(frames, last, court)) return undefined;
  let [ticks, across, along, sign] = [0, 0, 0, 0];
  for (; ticks < STATES_MEASURED && isFlying(frames, last - ticks, court); ticks++) {
    const { dx, dy } = recording.ballStep(last - ticks);
    if (dx < 0) break;
    [across, along, sign] = [across + dx, along + Math.abs(dy), sign || Math.sign(dy)];
  }
  if (across === 0) return undefined;

  const { ballX, ballY } = recording.at(last);
  const left = (court.right - ballX) / (across / ticks);
  const vy = (sign * along) / ticks;
  const range = court.lowestBall - court.top;
  const unfolded = (((ballY - court.top + vy * left) % (2 * range)) + 2 * range) % (2 * range);
  const y = court.top + Math.min(unfolded, 2 * range - unfolded) + (court.ballSize - court.paddleHeight) / 2;
  return {
    ticks: left,
    y,
    climb: Math.abs(vy),
    slant: Math.abs(vy) < FLAT ? 0 : Math.sign(vy) * Math.sign(range - unfolded),
  };
}

/** Steers for one shot after another. `shot` is asked before each input. */
export function aiming(recording: Recording, { downwards, step }: Steering, shot: () => Shot): Steer {
  const { court } = recording;
  const fits = (y: number): boolean => y >= court.top + step && y <= court.lowestPaddle - step;
  let swing = { way: 0, until: 0 };
  let lastPushed = 0;

  /** Near the spot it moves a step at a time, so that lag cannot make it overshoot. */
  function towards(y: number, n: number): number {
    const gap = y - recording.at(n).guestY;
    const isSettled = n - lastPushed > 2 && recording.at(n).guestY === recording.at(n - 1).guestY;
    if (Math.abs(gap) <= 0.6 * step + 0.5 || (Math.abs(gap) < 3 * step && !isSettled)) return 0;
    lastPushed = n;
    return Math.sign(gap);
  }

  /** For the least overlap at which a ball that goes through still proves a fault. */
  function tipSpot({ y, slant, climb }: Arrival, end: number): number {
    const overlap = ROUNDING + 1.5 + step / 2 + climb * (slant === end ? 1.5 : 0.5);
    return y - end * ((court.paddleHeight + court.ballSize) / 2 - overlap);
  }

  function wayAt(n: number): number {
    if (n <= swing.until) return swing.way;
    const [arrival, wanted] = [arrivalOf(recording), shot()];
    const isAtPaddle = recording.at(n).ballX > court.right - 4 * Math.abs(recording.ballStep(n).dx);
    if (!arrival) return isAtPaddle || wanted === 'miss' ? 0 : towards(court.middle, n);
    if (wanted === 'miss') return arrival.y <= court.middle + step ? 1 : -1;
    if (wanted === 'top' || wanted === 'bottom')
      return arrival.ticks < RUN_UP ? 0 : towards(tipSpot(arrival, wanted === 'top' ? -1 : 1), n);

    const { offset, moving, along } = PLANS[wanted];
    const runUp = moving ? RUN_UP * step : 0;
    const spotFor = (way: number): number => arrival.y - (way * offset * court.paddleHeight) / 2;
    const inwards = arrival.y < court.middle + step ? 1 : -1;
    const preferred = wanted === 'wall' ? -inwards : (along ? arrival.slant : -arrival.slant) || inwards;
    const suits = (way: number): boolean =>
      fits(spotFor(way) - way * runUp) && fits(spotFor(way) + (way * runUp) / 3);
    const way = suits(preferred) ? preferred : -preferred;
    const stepsToGo = ((spotFor(way) - recording.at(n).guestY) * way) / step;
    if (moving && arrival.ticks <= RUN_UP + 1 && arrival.ticks <= stepsToGo) {
      swing = { way, until: n + arrival.ticks + FOLLOW_THROUGH };
      return way;
    }
    const isInReach = Math.abs(arrival.y - recording.at(n).guestY) < court.paddleHeight / 2;
    return arrival.ticks < RUN_UP && isInReach ? 0 : towards(spotFor(way) - way * runUp, n);
  }

  return (newest) => (newest ? wayAt(newest.n) * downwards || 0 : 0);
}
