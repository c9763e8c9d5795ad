// The host's own returns. The bench cannot place them, so it judges only those that nothing else explains.
import { BASES, type Base, directionOf, FAR, type Hit, hitsOf, isMeasured, mayBeCapped } from './angles.js';
import type { Flight } from './flight.js';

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
