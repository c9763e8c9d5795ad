// Reads from the guest's hits how a host turns the ball. Angles, offsets and motion are positive downwards.

import { type Side, sideOf } from './approaches.js';
import { quantile } from './court.js';
import { degreesOf, type Flight, type Turn } from './flight.js';
import type { Recording } from './recording.js';

/** Offsets, in halves of a paddle. */
const CENTRAL = 0.3;
const NEAR = 0.45;
const FAR = 0.65;
const WORST_ERROR = 3;
/** From here on a cap may be holding the angle down. */
const MAYBE_CAPPED = 25;
/** Whole-number speeds that lose more degrees than these can hide a turn, its growth, or spin. */
const HIDES = { turn: 13, growth: 8, spin: 4 };
const GOOD_FIT = 3;
const NO_SPIN = 2;
const SOME_SPIN = 3;
const HITS_TO_SETTLE = 4;

export interface Hit {
  readonly turn: Turn;
  /** The one that shows it. */
  readonly state: number;
  /** The wall that the paddle may have been pushing against: -1, 1, or 0 for neither. */
  readonly wall: number;
  /** From the paddle's centre to the ball's, in pixels and in halves of a paddle. */
  readonly pixels: number;
  readonly offset: number;
  /** The paddle's: -1, 0 or 1, or undefined where it was starting, stopping or at a wall. */
  readonly motion: number | undefined;
  readonly into: number;
  readonly out: number;
  /** In degrees: of the measurement, and of a host's whole numbers. */
  readonly error: number;
  readonly coarseness: number;
}

interface Answer {
  readonly verdict: 'right' | 'wrong' | 'unsure';
  readonly hits: readonly Hit[];
}

interface AngleReading {
  readonly direction: Answer;
  readonly growth: Answer;
  readonly spin: Answer;
  /** What would tell more. */
  readonly wanted: 'near' | 'far' | 'spin' | 'spinAlong' | undefined;
}

/** The protocol lets a host turn the ball from the horizontal (0) or from the angle that it came in at (1). */
type Base = 0 | 1;
const BASES: readonly Base[] = [0, 1];
const UNSURE: Answer = { verdict: 'unsure', hits: [] };

function wallAt(recording: Recording, side: Side, state: number): number {
  const steps = recording
    .span(1, state)
    .map((frame) => Math.abs(frame[side] - recording.at(frame.n - 1)[side]));
  const step = Math.max(1, quantile(steps.filter(Boolean), 0.5));
  const y = recording.at(state)[side];
  return Number(recording.court.lowestPaddle - y < step) - Number(y - recording.court.top < step);
}

export function hitsOf({ turns, coarseness }: Flight, side: Side = 'guestY'): Hit[] {
  return turns
    .filter(({ kind, before }) => kind === 'paddle' && sideOf(before) === side)
    .map((turn) => {
      const { recording, pivot, before, after } = turn;
      const { paddleHeight, ballSize } = recording.court;
      // The ball may be furthest on in the state before the hit, when a moving paddle was still a step away.
      const hit = recording.span(pivot, pivot + 1).find(({ bounced }) => bounced) ?? recording.at(pivot + 1);
      const pixels = hit.ballY + ballSize / 2 - hit[side] - paddleHeight / 2;
      const signs = recording
        .span(pivot - 2, pivot + 1)
        .map((f) => Math.sign(f[side] - recording.at(f.n - 1)[side]));
      const wall = wallAt(recording, side, hit.n);
      return {
        turn,
        state: hit.n,
        wall,
        pixels,
        offset: pixels / (paddleHeight / 2),
        motion: new Set(signs).size === 1 && (signs[0] || !wall) ? signs[0] : undefined,
        into: before.degrees,
        out: after.degrees,
        error: degreesOf(before.error / before.speed + after.error / after.speed),
        coarseness: degreesOf(Math.atan(coarseness / after.speed)),
      };
    });
}

const isMeasured = ({ turn, error }: Hit): boolean => turn.plain && error <= WORST_ERROR;
const isCentral = ({ offset }: Hit): boolean => Math.abs(offset) <= CENTRAL;
const isNear = ({ offset }: Hit): boolean => Math.abs(offset) <= NEAR;
const isFar = ({ offset }: Hit): boolean => Math.abs(offset) >= FAR;
const turned = ({ into, out }: Hit, base: Base): number => out - base * into;
const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const mean = (values: readonly number[]): number => sum(values) / values.length;

function mayBeCapped({ into, out, offset, motion }: Hit, base: Base): boolean {
  const way = Math.sign(motion || offset);
  return base === 1 && into * way > 0 && out * way >= MAYBE_CAPPED;
}

function directionOf(still: readonly Hit[], base: Base): Answer {
  const outwards = (hit: Hit): number => turned(hit, base) * Math.sign(hit.offset);
  const wrong = still.find((hit) => {
    if (mayBeCapped(hit, base) || Math.abs(hit.pixels) < Math.abs(hit.turn.before.vy) + 4) return false;
    const isUnturned = isFar(hit) && outwards(hit) < 1 && hit.coarseness < HIDES.turn;
    return isUnturned || (Math.abs(hit.offset) >= CENTRAL && outwards(hit) < -hit.error - hit.coarseness - 1);
  });
  if (wrong) return { verdict: 'wrong', hits: [wrong] };
  const right = still.find((hit) => isFar(hit) && outwards(hit) > hit.error);
  return right ? { verdict: 'right', hits: [right] } : UNSURE;
}

function growthOf(still: readonly Hit[], base: Base): Answer {
  const usable = still.filter((hit) => !mayBeCapped(hit, base));
  const sorted = usable.toSorted((a, b) => Math.abs(a.offset) - Math.abs(b.offset));
  const [near, far] = [sorted[0], sorted.at(-1)];
  if (!near || !far || !isNear(near) || !isFar(far)) return UNSURE;
  const growth = Math.abs(turned(far, base)) - Math.abs(turned(near, base));
  if (growth > 1 + (near.error + far.error) / 2) return { verdict: 'right', hits: [near, far] };
  // Two hits that are any closer may be in one zone of the paddle.
  const isPlain = growth < 1 && far.coarseness < HIDES.growth && isCentral(near);
  return isPlain ? { verdict: 'wrong', hits: [near, far] } : UNSURE;
}

/** Degrees for each half paddle, by least squares. */
function slopeOf(still: readonly Hit[], base: Base): number {
  const squares = sum(still.map(({ offset }) => offset ** 2));
  return squares && sum(still.map((hit) => hit.offset * turned(hit, base))) / squares;
}

/** How much further than a still paddle would, the way that the paddle moved. */
function extraOf(hit: Hit, slope: number, base: Base): number {
  return (turned(hit, base) - slope * hit.offset) * (hit.motion ?? 0);
}

function spinOf(still: readonly Hit[], moving: readonly Hit[], base: Base): Answer {
  if (!still.some(isFar)) return UNSURE;
  const slope = slopeOf(still, base);
  const extra = (hit: Hit): number => extraOf(hit, slope, base);
  const doubt = (hit: Hit): number => {
    const { before, recording } = hit.turn;
    const offsetDoubt =
      (1.5 + Math.abs(before.vy)) / (recording.court.paddleHeight / 2) + Math.abs(hit.offset) / 3;
    return Math.abs(slope) * offsetDoubt + hit.error + hit.coarseness;
  };
  const plain = moving.filter((hit) => extra(hit) > doubt(hit));
  if (plain.length > 0) return { verdict: 'right', hits: plain };
  const some = moving.filter((hit) => extra(hit) >= SOME_SPIN);
  if (some.length >= 2 && some.length === moving.length) return { verdict: 'right', hits: some };
  // A paddle may have a flat middle. Unless a hit there has shown otherwise, the host gets the benefit of the doubt.
  const isSloped = still.some(
    (hit) =>
      isNear(hit) &&
      Math.abs(turned(hit, base)) > hit.error + 1 &&
      Math.abs(turned(hit, base) - slope * hit.offset) < 1.5,
  );
  // A host may also have measured from where the ball was a tick earlier.
  const lateness = ({ turn: { before, recording }, motion = 0 }: Hit): number =>
    (Math.abs(slope) * Math.max(0, before.vy * motion)) / (recording.court.paddleHeight / 2);
  const none = moving.filter(
    (hit) =>
      Math.max(extra(hit), extraOf(hit, isSloped ? slope : 0, base)) + lateness(hit) < NO_SPIN &&
      hit.coarseness < HIDES.spin &&
      !mayBeCapped(hit, base),
  );
  return none.length >= 2 && some.length === 0 ? { verdict: 'wrong', hits: none } : UNSURE;
}

/** In degrees, how badly a turn in proportion to the offset, plus a fixed spin, fits the hits. */
function misfitOf(still: readonly Hit[], moving: readonly Hit[], base: Base): number {
  const usable = still.filter((hit) => !mayBeCapped(hit, 1));
  const slope = slopeOf(usable, base);
  const extras = moving.map((hit) => extraOf(hit, slope, base));
  const misses = [
    ...usable.map((hit) => turned(hit, base) - slope * hit.offset),
    ...extras.map((extra) => extra - mean(extras)),
  ];
  return Math.max(0, ...misses.map(Math.abs));
}

/** Where the bases disagree, more hits may tell them apart. If they do not, the host gets the better answer. */
function agreed(answers: readonly Answer[], isSettled: boolean): Answer {
  const [first = UNSURE] = answers;
  if (answers.every(({ verdict }) => verdict === first.verdict)) return first;
  return (isSettled && answers.find(({ verdict }) => verdict === 'right')) || UNSURE;
}

/** `isFinal` says that no more hits will come. */
export function readAngles(flight: Flight, isFinal: boolean): AngleReading {
  const hits = hitsOf(flight).filter(isMeasured);
  const still = hits.filter(({ motion }) => motion === 0);
  const moving = hits.filter((hit) => hit.motion && isCentral(hit));
  const far = still.filter(isFar);
  const isMirror = still.length >= 2 && still.every(({ into, out, error }) => Math.abs(out - into) <= error);
  const directions = BASES.map((base) => directionOf(still, base));
  const [flat = 0, added = 0] = BASES.map((base) => misfitOf(still, moving, base));
  const possible = BASES.filter((base) => directions[base]?.verdict !== 'wrong');
  if (possible.length === 0 || (isMirror && far.length > 0)) {
    const shown = possible.length === 0 ? (directions[0]?.hits ?? []) : far;
    return { direction: { verdict: 'wrong', hits: shown }, growth: UNSURE, spin: UNSURE, wanted: undefined };
  }

  // A paddle in zones fits neither base well, and then both are kept.
  const beats = (one: number, other: number): boolean => one <= GOOD_FIT && other > 2 * one + GOOD_FIT;
  const fitting = possible.filter((base) => !(base === 0 ? beats(added, flat) : beats(flat, added)));
  const bases = fitting.length > 0 ? fitting : possible;
  const sizes = still.map(({ out }) => Math.abs(out));
  const isFixed = still.length >= 3 && added > GOOD_FIT && Math.max(...sizes) - Math.min(...sizes) < 1.5;
  const direction = agreed(
    bases.map((base) => directions[base] ?? UNSURE),
    true,
  );
  const growths = (isFixed ? BASES.slice(0, 1) : bases).map((base) => growthOf(still, base));
  const growth = agreed(growths, isFinal || still.length >= HITS_TO_SETTLE);
  const spins = bases.map((base) => spinOf(still, moving, base));
  // The wrong base makes the angle that the ball came in at look like spin, so only the better fit may pass a host alone.
  const bestFit = spins[bases.indexOf(flat <= added ? 0 : 1)];
  const spin = agreed(
    spins,
    bestFit?.verdict === 'right' && (isFinal || moving.length >= HITS_TO_SETTLE - 1),
  );

  const wantsStill = growth.verdict === 'unsure' && still.length <= HITS_TO_SETTLE;
  const wantsSpin = growth.verdict !== 'wrong' && spin.verdict === 'unsure' && moving.length < HITS_TO_SETTLE;
  // A hit each way tells spin from the angle that the ball came in at.
  const isAgainst = ({ into, motion = 0 }: Hit): boolean => into * motion < 0;
  const spinShot = 2 * moving.filter(isAgainst).length > moving.length ? 'spinAlong' : 'spin';
  const stillShot = still.filter(far.length > 0 ? isCentral : isNear).length > far.length ? 'far' : 'near';
  return { direction, growth, spin, wanted: wantsStill ? stillShot : wantsSpin ? spinShot : undefined };
}

// The host's own returns. The bench cannot place them, so it judges only those that nothing else explains.

/** In pixels, and in degrees. */
const OFF_CENTRE = 3;
const INWARDS = 3;
const COARSEST = 13;
/** A host may take its paddle's motion over a few ticks. */
const TICKS_OF_MOTION = 4;

/** The least that the ball can have been off the centre, in whichever tick the host measured. */
function leastPixels({ turn: { recording, before }, state, pixels }: Hit): number {
  const { ballSize, paddleHeight } = recording.court;
  const start = recording.at(before.last - 1);
  const balls = [state - 1, state].map((n) => start.ballY + before.vy * (n - start.n) + ballSize / 2);
  const paddles = recording.span(state - 1, state).map(({ hostY }) => hostY + paddleHeight / 2);
  return Math.min(...balls.flatMap((ball) => paddles.map((paddle) => (ball - paddle) * Math.sign(pixels))));
}

/** The paddle's step into a state, positive towards the end that the ball hit. */
function stepAt({ turn: { recording }, pixels }: Hit, n: number): number {
  return (recording.at(n).hostY - recording.at(n - 1).hostY) * Math.sign(pixels);
}

function recentSteps(hit: Hit): number[] {
  return hit.turn.recording.span(hit.state - TICKS_OF_MOTION, hit.state).map(({ n }) => stepAt(hit, n));
}

/** Spin has no upper limit, so any motion away from the ball excuses a hit, even one too slow to show. */
function maySpinInwards(hit: Hit): boolean {
  const { recording } = hit.turn;
  const lastMove = recording.span(1, hit.state).findLast(({ n }) => stepAt(hit, n) !== 0);
  const creeps = !!lastMove && stepAt(hit, lastMove.n) === -1;
  return creeps || hit.wall * hit.pixels < 0 || recentSteps(hit).some((step) => step < 0);
}

function contradicts(hit: Hit, base: Base): boolean {
  if (mayBeCapped({ ...hit, motion: 0 }, base)) return false;
  const outwards = (hit.out - base * hit.into) * Math.sign(hit.pixels);
  const isFar = leastPixels(hit) >= (FAR * hit.turn.recording.court.paddleHeight) / 2;
  const isUnturned = isFar && outwards < 1 && hit.coarseness < COARSEST;
  return isUnturned || outwards < -hit.error - hit.coarseness - INWARDS;
}

/** The hits that show that the host's paddle turns the ball wrongly, from whichever base. Empty if none do. */
export function wrongOwnHits(flight: Flight, spinsRightly: boolean): Hit[] {
  const telling = hitsOf(flight, 'hostY')
    .filter((hit) => isMeasured(hit) && leastPixels(hit) >= OFF_CENTRE && !maySpinInwards(hit))
    // Spin that goes backwards is another clause's fault.
    .filter((hit) => spinsRightly || recentSteps(hit).every((step) => step === 0));
  const guests = hitsOf(flight).filter((hit) => isMeasured(hit) && hit.motion === 0);
  const bases = BASES.filter((base) => directionOf(guests, base).verdict !== 'wrong');
  const proofs = bases.map((base) => telling.filter((hit) => contradicts(hit, base)));
  // The spin may be from the step that the paddle was about to take, so one such hit is not enough.
  const isProof = (hits: Hit[]): boolean =>
    hits.length >= 2 || hits.some((hit) => stepAt(hit, hit.state + 1) >= 0);
  if (!proofs.every(isProof)) return [];
  const plainest = telling.filter((hit) => proofs.every((hits) => hits.includes(hit)));
  return plainest.length > 0 ? plainest : proofs.flatMap((hits) => hits.slice(0, 1));
}
