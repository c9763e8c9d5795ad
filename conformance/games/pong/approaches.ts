// What became of each ball that reached a paddle's band.
import { sameScore } from './court.js';
import { depthAt, type Flight, type Leg } from './flight.js';
import type { Frame } from './recording-client.js';

/** Time enough to cross a dead zone, and rest. */
const LONGEST_EXIT = 360;
export const ROUNDING = 2;
/** In pixels. A paddle cannot be placed for less overlap than this, however small the ball. */
const FINEST_TIP = 9;

export interface Approach {
  readonly leg: Leg;
  readonly side: Side;
  /** `clear` where the ball never overlapped the paddle's height, and `close` where rounding could decide. */
  readonly aim: 'on' | 'clear' | 'close';
  readonly outcome: 'returned' | 'scored' | 'unscored';
  /** The state that shows the outcome. */
  readonly end: number;
}

export type Side = 'hostY' | 'guestY';

export function sideOf({ vx }: Leg): Side {
  return vx > 0 ? 'guestY' : 'hostY';
}

function outcomeOf(leg: Leg, next: Leg | undefined): Pick<Approach, 'outcome' | 'end'> | undefined {
  const { recording, last } = leg;
  const { paddleWidth, ballSize } = recording.court;
  const horizon = Math.min(last + LONGEST_EXIT, next ? next.first + 3 : Number.POSITIVE_INFINITY);
  const sequel = recording.span(last + 1, horizon);
  const point = sequel.find((frame) => !sameScore(frame, recording.at(last)));
  if (point) return { outcome: 'scored', end: point.n };
  if (horizon >= recording.frames.length) return undefined;

  const deepest = Math.max(...sequel.map(({ n }) => depthAt(leg, n)));
  if (deepest > paddleWidth + ballSize + Math.abs(leg.vx) || sequel.some(({ n }) => recording.leapsAt(n)))
    return { outcome: 'unscored', end: horizon };
  return next && next.vx * leg.vx < 0 ? { outcome: 'returned', end: next.first } : undefined;
}

function aimOf(leg: Leg, { outcome, end }: Pick<Approach, 'outcome' | 'end'>): Approach['aim'] {
  const { recording, last } = leg;
  const { paddleHeight, ballSize } = recording.court;
  const side = sideOf(leg);
  const overlap = (frame: Frame): number =>
    Math.min(frame.ballY + ballSize - frame[side], frame[side] + paddleHeight - frame.ballY);
  if (outcome === 'returned') {
    const margin = ROUNDING + Math.abs(leg.vy);
    return recording.span(last - 1, end + 1).every((frame) => overlap(frame) < -margin) ? 'clear' : 'close';
  }

  const crossing = recording.span(last - 1, last + 3);
  const cut = crossing.findIndex(({ n }) => n > last && recording.restartsAt(n));
  const seen = cut < 0 ? crossing : crossing.slice(0, cut);
  // A fast ball can score before any state shows it at the paddle.
  const unseenTicks = seen.some(({ n }) => depthAt(leg, n) > 0) ? 0 : 2;
  const paddleStep = Math.abs(recording.at(last)[side] - recording.at(last - 1)[side]);
  const margin = ROUNDING + unseenTicks * (Math.abs(leg.vy) + paddleStep + ROUNDING);
  const isStill = seen.every((frame) => frame[side] === recording.at(last)[side]);
  const deciding = isStill && unseenTicks === 0 ? withinAStep(leg, seen) : seen;
  return deciding.every((frame) => overlap(frame) > margin) ? 'on' : 'close';
}

/** The states in which a host may decide: the first past the paddle's face, and a step either way. */
function withinAStep(leg: Leg, seen: readonly Frame[]): Frame[] {
  const touches = seen.findIndex(({ n }) => depthAt(leg, n) >= -1);
  const passes = seen.findIndex(({ n }) => depthAt(leg, n) > 0);
  return seen.slice(Math.max(0, touches - 1), passes + 2);
}

/** Whether the guest's paddle has returned a ball that stuck out past its top (-1) or its bottom (1). */
export function hasTipReturn(approaches: readonly Approach[], end: number): boolean {
  return approaches.some(({ leg: { recording, last, vy }, side, outcome }) => {
    const { paddleHeight, ballSize } = recording.court;
    const { ballY, guestY } = recording.at(last - 1);
    const overlap = (y: number): number => (end < 0 ? y + ballSize - guestY : guestY + paddleHeight - y);
    const most = Math.max(overlap(ballY + vy), overlap(ballY + 2 * vy));
    const isStill = recording.at(last + 1).guestY === guestY;
    return (
      side === 'guestY' && outcome === 'returned' && isStill && most < Math.max(ballSize - 1, FINEST_TIP)
    );
  });
}

export function approachesOf({ legs }: Flight): Approach[] {
  return legs.flatMap((leg, index) => {
    if (depthAt(leg, leg.last) < -2 * Math.abs(leg.vx) - ROUNDING) return [];
    const next = legs[index + 1];
    const sequel = outcomeOf(leg, next?.recording === leg.recording ? next : undefined);
    return sequel ? [{ leg, side: sideOf(leg), aim: aimOf(leg, sequel), ...sequel }] : [];
  });
}
