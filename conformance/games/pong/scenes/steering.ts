// Moving the guest's paddle, and seeing how it moved.

import { blocked, defineTexts, inconclusive } from '../../../kit/engine.js';
import type { WireEvent } from '../../../kit/wire.js';
import type { PongBench } from '../bench.js';
import { isFlying, isWon, quantile } from '../court.js';
import type { Move, Recording } from '../recording.js';
import { TICK_MS } from '../recording-client.js';

/** More states than a host may wait before it serves. */
export const LONGEST_REST = 260;
/** A serve that is only late is waited for, so that the rest of the game can be judged. */
const HOPELESS_REST = 600;
const MOVES_MEASURED = 8;
const LONGEST_PUSH = 60;
const QUIET_BEATS = 10;
const LONGEST_COAST = 120;
const MOST_TRIES = 4;

const texts = defineTexts('pong.steering', {
  needed: {
    en: 'This needs a paddle that obeys the guest both ways.',
    es: 'Para esto hace falta una pala que obedezca al invitado en ambos sentidos.',
  },
});

/** What was sent, and each move of the paddle that followed. */
export interface Drill {
  readonly recording: Recording;
  readonly from: number;
  readonly sent: readonly WireEvent[];
  readonly moves: readonly Move[];
}

export interface Steering {
  readonly up: Drill;
  readonly down: Drill;
  /** The direction that moves this host's paddle downwards, or 0 if it cannot be steered. */
  readonly downwards: number;
  readonly step: number;
}

export function usualMove({ moves }: Drill): number {
  return quantile(
    moves.map(({ by }) => by),
    0.5,
  );
}

/** The states that an input takes to get there and show. */
export function tripBeats({ client }: Recording): number {
  return Math.min(LONGEST_PUSH, Math.floor(client.connectMs / TICK_MS));
}

function hasRestedFor({ frames, court }: Recording, states: number): boolean {
  const recent = frames.slice(-states - 2);
  return recent.length > states + 1 && !recent.some(({ n }) => isFlying(frames, n, court));
}

/** The ball has rested for so long that no serve will come. */
export function isDead(recording: Recording): boolean {
  return hasRestedFor(recording, HOPELESS_REST);
}

/** Whether a host that holds the paddles between points would let them move now. */
export function isLive(recording: Recording, n: number): boolean {
  return isFlying(recording.frames, n, recording.court) || hasRestedFor(recording, LONGEST_REST);
}

/** Waits for the ball to be in play, if it ever will be. */
export function awaitFlight(recording: Recording): Promise<void> {
  return recording.client.play(
    () => 0,
    (newest) => isLive(recording, newest.n) || isWon(newest),
  );
}

/** Sends `input` until the paddle has stood for a while. */
export async function awaitStillness(
  recording: Recording,
  input: 0 | undefined,
  quietBeats = QUIET_BEATS,
): Promise<void> {
  let [y, since] = [recording.client.newest?.guestY, 0];
  const enough = quietBeats + tripBeats(recording);
  await recording.client.play(
    () => input,
    ({ guestY }, beats) => {
      if (guestY !== y) [y, since] = [guestY, beats];
      return beats - since >= enough || beats >= LONGEST_COAST;
    },
  );
}

/** A host may hold the paddles between points, so a drill that falls short then is played again after the serve. */
export async function drill(
  bench: PongBench,
  act: (recording: Recording, begin: () => void) => Promise<readonly WireEvent[]>,
  isTelling: (drill: Drill) => boolean = ({ moves }) => moves.length > 0,
): Promise<Drill> {
  for (let tries = 1; ; tries++) {
    const played = await bench.inGame(async (recording) => {
      if (tries > 1) await awaitFlight(recording);
      let from = recording.frames.length;
      const sent = await act(recording, () => {
        from = recording.frames.length;
      });
      return { recording, from, sent, moves: recording.movesFrom(from) };
    });
    const { recording, from } = played;
    const hasRested = recording.frames.slice(from, from + QUIET_BEATS).some(({ n }) => !isLive(recording, n));
    if (isTelling(played) || tries === MOST_TRIES || (!hasRested && tries > 1 && played.moves.length === 0))
      return played;
  }
}

/** Holds a direction until the paddle has made a few moves. */
export async function push(recording: Recording, input: () => number | Buffer): Promise<WireEvent[]> {
  const from = recording.frames.length;
  const sent = recording.client.send(input());
  await recording.client.play(
    (newest) => (newest && newest.n >= from ? input() : undefined),
    (_newest, beats) => beats >= LONGEST_PUSH || recording.movesFrom(from).length >= MOVES_MEASURED,
  );
  await awaitStillness(recording, 0);
  return [sent];
}

/** The scene. Up is tried twice where the paddle started at the top. */
export async function steering(bench: PongBench): Promise<Steering> {
  const pushed = (direction: number): Promise<Drill> =>
    drill(bench, (recording) => push(recording, () => direction));
  const first = await pushed(1);
  const down = await pushed(-1);
  const up = first.moves.length < 3 && down.moves.length > 0 ? await pushed(1) : first;
  const [upwards, downwards] = [usualMove(up), usualMove(down)];
  const sizes = [...up.moves, ...down.moves].map(({ by }) => Math.abs(by));
  const step = (quantile(sizes, 0.3) + quantile(sizes, 0.7)) / 2;
  return { up, down, downwards: upwards * downwards < 0 ? -Math.sign(downwards) : 0, step };
}

export async function mustSteer(bench: PongBench): Promise<Steering> {
  const found = await bench.scene(steering);
  if (found.downwards !== 0) return found;
  // One that goes only one way may be right in all else.
  if (usualMove(found.up) !== 0 || usualMove(found.down) !== 0) inconclusive(texts.needed());
  blocked(['input.direction'], texts.needed());
}

/** Brings the paddle away from the walls, and gives the way (1 is downwards) in which it has more room. */
export async function makeRoom(recording: Recording, { downwards, step }: Steering): Promise<number> {
  const { client, court } = recording;
  const room = Math.min(16 * step, (court.lowestPaddle - court.top) / 3);
  const isCramped = (y: number): boolean => y < court.top + room || y > court.lowestPaddle - room;
  const way = (): number => (recording.at(recording.frames.length).guestY <= court.middle ? 1 : -1);
  if (isCramped(recording.at(recording.frames.length).guestY)) {
    const direction = way() * downwards;
    await client.play(
      () => direction,
      ({ guestY }, beats) => !isCramped(guestY) || beats > LONGEST_REST,
    );
    await awaitStillness(recording, 0);
  }
  return way();
}

/** The input, and the states around the first moves that followed. */
export function eventsOf({ recording, from, sent, moves }: Drill, around = moves[0]?.n): WireEvent[] {
  const sequel =
    around === undefined
      ? [recording.at(from + QUIET_BEATS)]
      : recording.span(Math.max(around - 1, from), around + 1);
  return [recording.at(from - 1), ...sent, ...sequel];
}
