import { defineTexts, fail, inconclusive } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { isFlying, isWon } from '../court.js';
import type { Recording } from '../recording.js';
import type { Frame } from '../recording-client.js';
import { rally } from '../scenes/play.js';
import { awaitStillness, LONGEST_REST, mustSteer } from '../scenes/steering.js';

const LONGEST_TRIP = 480;
const STOPPED_BEATS = 15;
const MOST_TRIPS = 3;

const texts = defineTexts('pong.paddle.bounds', {
  outside: {
    en: 'The paddle went to y = {y}. Between the walls it has y from {top} to {lowest}.',
    es: 'La pala llegó a y = {y}. Entre las paredes su y va de {top} a {lowest}.',
  },
  short: {
    en: 'The paddle stopped at y = {y}, and would touch the wall at {wall}.',
    es: 'La pala se detuvo en y = {y}, y tocaría la pared en {wall}.',
  },
  notReached: {
    en: 'The paddle never got as far as the wall: it is slow, or is put back at each point.',
    es: 'La pala nunca llegó hasta la pared: es lenta, o se recoloca en cada punto.',
  },
});

function mustStayInside(
  bench: PongBench,
  recording: Recording,
  frames: readonly Frame[],
  side: 'hostY' | 'guestY',
): void {
  const { top, lowestPaddle: lowest } = recording.court;
  const beyond = (frame: Frame): number => Math.max(top - frame[side], frame[side] - lowest);
  const worst = frames.reduce(
    (most, frame) => (beyond(frame) > beyond(most) ? frame : most),
    frames[0] ?? recording.at(0),
  );
  if (beyond(worst) > 1)
    bench.failByStates(texts.outside({ y: worst[side], top, lowest }), recording.span(worst.n - 2, worst.n));
}

/** `way` is 1 for the lower wall. */
async function mustStopAtWall(bench: PongBench, way: number): Promise<void> {
  const { downwards, step } = await mustSteer(bench);
  const trip = async (recording: Recording): Promise<boolean> => {
    const { client, court, frames } = recording;
    const [from, wall] = [frames.length, way > 0 ? court.lowestPaddle : court.top];
    const gap = ({ guestY }: Frame): number => (wall - guestY) * way;
    let [stood, counted, hasMoved] = [0, 0, false];
    const sent = client.send(way * downwards);
    await client.play(
      () => way * downwards,
      (newest, beats) => {
        const isHeld = !isFlying(frames, newest.n, court) && gap(newest) > step + 2 && beats < LONGEST_REST;
        if (newest.guestY !== recording.at(newest.n - 1).guestY) [stood, hasMoved] = [0, true];
        else if (beats > counted && !isHeld) stood++;
        counted = beats;
        const hasStopped = stood >= STOPPED_BEATS * (hasMoved ? 1 : 4);
        return hasStopped || gap(newest) < -court.paddleHeight / 2 || beats > LONGEST_TRIP || isWon(newest);
      },
    );
    const last = recording.at(frames.length);
    const nearest = Math.min(...frames.slice(from - 1).map(gap));
    if (nearest < -1)
      mustStayInside(
        bench,
        recording,
        frames.slice(from).filter((frame) => gap(frame) < 0),
        'guestY',
      );
    if (stood < STOPPED_BEATS) return false;
    if (nearest > step + 2) fail(texts.short({ y: last.guestY, wall }), bench.show(sent, last));
    await awaitStillness(recording, 0, 1);
    return true;
  };
  const start = performance.now();
  for (let trips = 0; trips < MOST_TRIPS && performance.now() - start < 8000; trips++)
    if (await bench.inGame(trip)) return;
  inconclusive(texts.notReached());
}

export const paddleBounds: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'paddle.bounds/upper-wall',
    {
      en: 'The guest’s paddle goes up as far as the wall, and no further',
      es: 'La pala del invitado sube hasta la pared, y no más',
    },
    (bench) => mustStopAtWall(bench, -1),
  ),
  checkAt(
    'ordinary',
    'paddle.bounds/lower-wall',
    {
      en: 'The guest’s paddle goes down as far as the wall, and no further',
      es: 'La pala del invitado baja hasta la pared, y no más',
    },
    (bench) => mustStopAtWall(bench, 1),
  ),
  checkAt(
    'ordinary',
    'paddle.bounds/the-hosts-own',
    {
      en: 'The host’s paddle stays between the walls',
      es: 'La pala del anfitrión se queda entre las paredes',
    },
    async (bench) => {
      await rally(bench);
      for (const recording of bench.slot.recordings)
        if (recording.client.newest) mustStayInside(bench, recording, recording.frames, 'hostY');
    },
  ),
];
