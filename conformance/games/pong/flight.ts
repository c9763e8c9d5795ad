// Cuts the ball's path into straight legs, and names what happened between them. It never looks at the flags.
import { inField, sameScore } from './court.js';
import type { Recording } from './recording.js';

/** Rounding moves a step by up to a pixel. */
const STEP_SLACK = 1.6;
const FEWEST_STEPS = 5;
/** A pixel of rounding, and one of a slow bounce that has not shown yet. */
const END_ERROR = 2;
const LONGEST_TURN = 40;
const PLAIN_TURN = 4;

/** A straight stretch within the field. `first` and `last` are states, and speeds are in pixels a tick. */
export interface Leg {
  readonly recording: Recording;
  readonly first: number;
  readonly last: number;
  readonly vx: number;
  readonly vy: number;
  readonly speed: number;
  /** From the horizontal, and positive downwards. */
  readonly degrees: number;
  /** The most that `vx` or `vy` may be out by. */
  readonly error: number;
}

/** `astray` is a turn that no wall or paddle explains. */
export interface Turn {
  readonly kind: 'wall' | 'paddle' | 'astray';
  readonly recording: Recording;
  readonly before: Leg;
  readonly after: Leg;
  /** The state in which the ball is furthest on. */
  readonly pivot: number;
  /** Nothing else happened at about the same time. */
  readonly plain: boolean;
}

export interface Flight {
  readonly legs: readonly Leg[];
  readonly turns: readonly Turn[];
  /** 1 for a host that keeps whole numbers, and so loses up to a pixel from each speed. Otherwise 0. */
  readonly coarseness: number;
}

export function degreesOf(radians: number): number {
  return (radians * 180) / Math.PI;
}

/** The steps at either end may be part of a bounce, so they are not measured. */
function legOf(recording: Recording, first: number, last: number): Leg {
  const [from, to] = [recording.at(first + 1), recording.at(last - 1)];
  const ticks = to.n - from.n;
  const [vx, vy] = [(to.ballX - from.ballX) / ticks, (to.ballY - from.ballY) / ticks];
  const degrees = degreesOf(Math.atan2(vy, Math.abs(vx)));
  return { recording, first, last, vx, vy, speed: Math.hypot(vx, vy), degrees, error: END_ERROR / ticks };
}

function restsAt(recording: Recording, n: number): boolean {
  const still = (at: number): boolean => recording.ballStep(at).dx === 0 && recording.ballStep(at).dy === 0;
  return still(n) && (still(n - 1) || still(n + 1));
}

function isInPlay(recording: Recording, n: number): boolean {
  const [before, now] = [recording.at(n - 1), recording.at(n)];
  return (
    inField(before, recording.court) &&
    inField(now, recording.court) &&
    sameScore(before, now) &&
    !restsAt(recording, n)
  );
}

function goesOn(recording: Recording, first: number, n: number): boolean {
  const [start, second, before, now] = [
    recording.at(first),
    recording.at(first + 1),
    recording.at(n - 1),
    recording.at(n),
  ];
  return (['ballX', 'ballY'] as const).every((axis) => {
    const step = now[axis] - before[axis];
    const usual = (before[axis] - start[axis]) / (n - 1 - first);
    return Math.abs(step - usual) <= STEP_SLACK && step * (before[axis] - second[axis]) >= 0;
  });
}

function legsOf(recording: Recording, from: number): Leg[] {
  const legs: Leg[] = [];
  let first: number | undefined;
  for (let n = from + 1; n <= recording.frames.length; n++) {
    const playing = n < recording.frames.length && isInPlay(recording, n);
    if (first !== undefined && playing && goesOn(recording, first, n)) continue;
    if (first !== undefined && n - 1 - first >= FEWEST_STEPS) legs.push(legOf(recording, first, n - 1));
    first = playing ? n - 1 : undefined;
  }
  return legs;
}

export function wallGap({ court }: Recording, y: number): number {
  return Math.min(y - court.top, court.lowestBall - y);
}

/** How far the ball is past the face of the paddle that a leg heads for. */
export function depthAt({ recording, vx }: Leg, n: number): number {
  const { ballX } = recording.at(n);
  return vx > 0 ? ballX - recording.court.right : recording.court.left - ballX;
}

function turnOf(before: Leg, after: Leg): Turn | undefined {
  const { recording } = before;
  const between = recording.span(before.last - 1, after.first + 1).map(({ n }) => n);
  const isBroken = between.some(
    (n) => !sameScore(recording.at(n), recording.at(before.last)) || restsAt(recording, n),
  );
  if (isBroken || between.length > LONGEST_TURN) return undefined;

  const most = (value: (n: number) => number): number =>
    between.reduce((best, n) => (value(n) > value(best) ? n : best));
  const deepest = most((n) => depthAt(before, n));
  const closest = most((n) => -wallGap(recording, recording.at(n).ballY));
  const atWall =
    wallGap(recording, recording.at(closest).ballY) <= Math.max(Math.abs(before.vy), Math.abs(after.vy)) + 2;
  const depth = depthAt(before, deepest);
  const step = Math.abs(before.vx);
  const atFace = depth >= -step - 2;
  const isShort = after.first - before.last <= PLAIN_TURN;
  const leaps = between.some(
    (n) => Math.hypot(...Object.values(recording.ballStep(n))) > 2 * before.speed + 6,
  );
  const ticks = Math.max(...between.map((n) => recording.ticksAt(n)));
  const turn = { recording, before, after };

  if (atFace) {
    const { paddleWidth, ballSize } = recording.court;
    const isReturn = before.vx * after.vx < 0 && !leaps && depth <= paddleWidth + ballSize + step;
    const plain = isShort && !atWall && depth <= step + 2;
    return isReturn ? { ...turn, kind: 'paddle', pivot: deepest, plain } : undefined;
  }
  const error = before.error + after.error;
  const changes = Math.abs(after.vx - before.vx) > error || Math.abs(after.vy - before.vy) > error;
  if (atWall && changes) return { ...turn, kind: 'wall', pivot: closest, plain: isShort };
  // A host that was held up may show several ticks in one state, and so hide the bounce.
  const room = Math.min(-depth, wallGap(recording, recording.at(closest).ballY));
  if (!(changes || leaps) || (ticks > 1 && (!changes || room < (ticks + 1) * before.speed))) return undefined;
  return { ...turn, kind: 'astray', pivot: before.last, plain: isShort };
}

/** Fractions show as steps that keep changing by a pixel. */
function hasFractions({ recording, first, last }: Leg): boolean {
  const changes = recording.span(first + 3, last - 1).filter(({ n }) => {
    const [before, now] = [recording.ballStep(n - 1), recording.ballStep(n)];
    return before.dx !== now.dx || before.dy !== now.dy;
  });
  return changes.length > FEWEST_STEPS;
}

const analysed = new WeakMap<Recording, Flight & { readonly states: number }>();

function flightOn(recording: Recording): Flight {
  const known = analysed.get(recording);
  if (known?.states === recording.frames.length) return known;
  // Only the last leg can have grown, and only the turn into it have changed.
  const settled = known?.legs.slice(0, -1) ?? [];
  const fresh = legsOf(recording, known?.legs.at(-1)?.first ?? 0).filter(({ speed }) => speed > 0);
  const legs = [...settled, ...fresh];
  const turns = [
    ...(known?.turns.filter(({ after }) => settled.includes(after)) ?? []),
    ...fresh.flatMap((after) => {
      const before = legs[legs.indexOf(after) - 1];
      return (before && turnOf(before, after)) || [];
    }),
  ];
  const coarseness = known?.coarseness === 0 || fresh.some(hasFractions) ? 0 : 1;
  const flight = { legs, turns, coarseness, states: recording.frames.length };
  analysed.set(recording, flight);
  return flight;
}

export function flightOf(recordings: readonly Recording[]): Flight {
  const flights = recordings.map(flightOn);
  return {
    legs: flights.flatMap(({ legs }) => legs),
    turns: flights.flatMap(({ turns }) => turns),
    coarseness: Math.min(1, ...flights.map(({ coarseness }) => coarseness)),
  };
}
