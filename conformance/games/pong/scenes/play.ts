// Open-ended play. Each kind goes on until the recordings hold what it is for, so asking again costs nothing.

import { hitsOf, readAngles } from '../angles.js';
import { type Approach, approachesOf, hasTipReturn } from '../approaches.js';
import type { PongBench } from '../bench.js';
import { isWon, sameScore, topScore } from '../court.js';
import { type Flight, flightOf } from '../flight.js';
import { ignoringLoss, NoGame } from '../guest-slot.js';
import type { Recording } from '../recording.js';
import { aiming, arrivalOf, type Shot } from './aim.js';
import { isDead, steering } from './steering.js';

const BUDGETS_MS = { rally: 36_000, edge: 12_000, wall: 24_000, tips: 16_000, finale: 48_000 };
/** For a paddle that cannot be steered, and so cannot make the most of longer. */
const WATCHING_SHARE = 0.2;
const BEATS_A_LOOK = 12;
const MOST_TIP_SHOTS = 6;
/** They take turns, since a faulty paddle may turn the ball the other way, or miss it near an end. */
const WALL_SHOTS: readonly Shot[] = ['wall', 'far', 'spinAlong'];
const MOST_DEAD_GAMES = 2;
/** In radians. */
const SURE_ANGLE = 0.05;

/** Without `mayRejoin` it stops with the present game, which may be the only one that the host gives. */
async function playFor(
  bench: PongBench,
  kind: keyof typeof BUDGETS_MS,
  wanted: () => Shot | undefined,
  mayRejoin = true,
): Promise<void> {
  const { slot, stand } = bench;
  bench.mustBeReadable();
  const control = await bench.scene(steering);
  const budgetMs = BUDGETS_MS[kind] * (control.downwards === 0 ? WATCHING_SHARE : 1);
  const hasTime = (): boolean => (stand.spentMs.get(kind) ?? 0) < budgetMs;
  const deadGames = (): number =>
    slot.recordings.filter((recording) => isDead(recording) || recording.client.stalled).length;
  let shot = wanted();
  while (shot && hasTime()) {
    const present = await slot.present();
    const isSpent = !present || isDead(present);
    if (isSpent && (!mayRejoin || deadGames() >= MOST_DEAD_GAMES)) return;
    if (present && isSpent) present.spoilt = true;
    const recording = await slot.take();
    const steer = aiming(recording, control, () => shot ?? 'miss');
    for (let isLive = true; isLive && shot && hasTime(); ) {
      const start = performance.now();
      isLive = await ignoringLoss(recording.client.play(steer, (_newest, beats) => beats >= BEATS_A_LOOK));
      stand.spentMs.set(kind, (stand.spentMs.get(kind) ?? 0) + Math.max(performance.now() - start, 100));
      isLive &&= !isWon(recording.client.newest) && !isDead(recording);
      if (!isLive || !arrivalOf(recording)) shot = wanted();
    }
  }
}

/** A host that has had its one guest leaves what was seen so far to be judged. */
async function asFarAsItGoes(play: Promise<void>): Promise<void> {
  await play.catch((error: unknown) => {
    if (!(error instanceof NoGame && (error.why === 'retired' || error.why === 'stuck'))) throw error;
  });
}

/** Returns the ball near the paddle's centre, far from it, and with the paddle moving. */
export async function rally(bench: PongBench, mayRejoin = true): Promise<Flight> {
  const { recordings } = bench.slot;
  await asFarAsItGoes(
    playFor(bench, 'rally', () => readAngles(flightOf(recordings), false).wanted, mayRejoin),
  );
  return flightOf(recordings);
}

export function hasEdgeHit(flight: Flight): boolean {
  return hitsOf(flight).some(
    ({ offset, motion = 0, turn }) =>
      offset * motion > 0.5 && turn.after.error / turn.after.speed < SURE_ANGLE,
  );
}

/** The steepest return that a guest can make: by the paddle's end, on the move. */
export async function edgeShot(bench: PongBench): Promise<Flight> {
  const { recordings } = bench.slot;
  await asFarAsItGoes(playFor(bench, 'edge', () => (hasEdgeHit(flightOf(recordings)) ? undefined : 'edge')));
  return flightOf(recordings);
}

function guestApproaches(flight: Flight): number {
  return approachesOf(flight).filter(({ side }) => side === 'guestY').length;
}

/** Plays on until the ball has bounced off a wall. */
export async function wallShot(bench: PongBench): Promise<Flight> {
  const { recordings } = bench.slot;
  const wanted = (): Shot | undefined => {
    const flight = flightOf(recordings);
    if (flight.turns.some(({ kind, plain }) => kind === 'wall' && plain)) return undefined;
    return WALL_SHOTS[guestApproaches(flight) % WALL_SHOTS.length];
  };
  if (!bench.hasFailed(['ball.flight/straight', 'ball.walls']))
    await asFarAsItGoes(playFor(bench, 'wall', wanted));
  return flightOf(recordings);
}

/** The end of the paddle to try next. They take turns, since a wall may keep one from the ball. */
function tipWanted(approaches: readonly Approach[], shots: number): Shot | undefined {
  if (approaches.some(({ aim }) => aim === 'on')) return undefined;
  const ends = [-1, 1].filter((end) => !hasTipReturn(approaches, end));
  const end = ends[shots % ends.length];
  return end === undefined ? undefined : end < 0 ? 'top' : 'bottom';
}

/** Meets the ball with each end of the paddle, so that only a corner of it overlaps. */
export async function tipShots(bench: PongBench): Promise<Flight> {
  const { slot, stand } = bench;
  const approaches = (): Approach[] => approachesOf(flightOf(slot.recordings));
  const met = (): number => guestApproaches(flightOf(slot.recordings));
  const { downwards } = await bench.scene(steering);
  for (let shots = 0; shots < MOST_TIP_SHOTS && downwards !== 0; shots++) {
    const [shot, before] = [tipWanted(approaches(), shots), met()];
    if (!shot || before === 0 || (stand.spentMs.get('tips') ?? 0) >= BUDGETS_MS.tips) break;
    await asFarAsItGoes(playFor(bench, 'tips', () => (met() > before ? undefined : shot)));
    if (met() === before) break;
    // A new game's serve comes sooner, and flatter, than the answer to so steep a return.
    if (slot.takesMore && (await slot.present())) await slot.change('closed');
  }
  return flightOf(slot.recordings);
}

/** A game that reached 5, or that the host wiped out before. */
function hasEnded(recording: Recording): boolean {
  const wasWiped = (n: number): boolean =>
    topScore(recording.at(n)) === 0 && !sameScore(recording.at(n), recording.at(n - 1));
  return recording.frames.some((frame) => isWon(frame) || wasWiped(frame.n));
}

/** Lets every ball by, until a game is over. */
export async function finale(bench: PongBench): Promise<Flight> {
  const { slot } = bench;
  await asFarAsItGoes(playFor(bench, 'finale', () => (slot.recordings.some(hasEnded) ? undefined : 'miss')));
  await slot.present();
  return flightOf(slot.recordings);
}
