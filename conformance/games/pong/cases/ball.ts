import { LONGEST_SERVE_WAIT_MS } from '../../../../protocol/pong/figures.js';
import { defineTexts } from '../../../kit/engine.js';
import { type Approach, approachesOf } from '../approaches.js';
import { checkAt, type PongBench, type PongCase, tenths } from '../bench.js';
import { isFlying, isWon, sameScore } from '../court.js';
import { type Flight, type Leg, type Turn, wallGap } from '../flight.js';
import type { Recording } from '../recording.js';
import type { Frame } from '../recording-client.js';
import { finale, rally, tipShots, wallShot } from '../scenes/play.js';
import { LONGEST_REST } from '../scenes/steering.js';
import { unseen, unseenPoint } from '../unseen.js';

/** A host that misplaces its paddles seems to hit and miss wrongly. */
export const MISPLACED = ['input.direction', 'paddle.bounds'];
const SURE_LEG = 0.15;
const SPEED_SHARE = 0.03;
const MOST_BEND = 3;

const texts = defineTexts('pong.ball', {
  noServe: {
    en: 'The ball was still not in play {count} ticks later.',
    es: 'La pelota seguía sin estar en juego {count} tics después.',
  },
  astray: {
    en: 'At ({x}, {y}), away from walls and paddles, the ball went from ({vx}, {vy}) to ({wx}, {wy}) px a tick.',
    es: 'En ({x}, {y}), lejos de paredes y palas, la pelota pasó de ({vx}, {vy}) a ({wx}, {wy}) px por tic.',
  },
  bent: {
    en: 'Between two bounces the ball strayed {px} px from a steady straight line.',
    es: 'Entre dos rebotes la pelota se apartó {px} px de una recta a ritmo constante.',
  },
  speeds: {
    en: 'The ball flew at {slow} px a tick, and at {fast}.',
    es: 'La pelota voló a {slow} px por tic, y a {fast}.',
  },
  speed: { en: 'It flies at {speed} px a tick.', es: 'Vuela a {speed} px por tic.' },
  outside: {
    en: 'The ball went to y = {y}. Between the walls it has y from {top} to {lowest}.',
    es: 'La pelota llegó a y = {y}. Entre las paredes su y va de {top} a {lowest}.',
  },
  badBounce: {
    en: 'It met the wall at ({vx}, {vy}) px a tick, and left at ({wx}, {wy}).',
    es: 'Llegó a la pared a ({vx}, {vy}) px por tic, y salió a ({wx}, {wy}).',
  },
  through: {
    en: 'The ball, at y {ball}, went through the {whose} paddle, at y {paddle}.',
    es: 'La pelota, en y {ball}, atravesó la pala {whose}, en y {paddle}.',
  },
  phantom: {
    en: 'The ball, at y {ball}, came back from the {whose} paddle, at y {paddle}.',
    es: 'La pelota, en y {ball}, rebotó en la pala {whose}, en y {paddle}.',
  },
  range: { en: '{from} to {to}', es: 'de {from} a {to}' },
  hostY: { en: 'host’s', es: 'del anfitrión' },
  guestY: { en: 'guest’s', es: 'del invitado' },
});

export function around({ recording, pivot }: Turn): Frame[] {
  return recording.span(pivot - 2, pivot + 2);
}

/** All the play that the cases on the ball and the score judge. */
export async function wholeGame(bench: PongBench): Promise<Flight> {
  await rally(bench);
  return finale(bench);
}

function velocities({
  recording,
  pivot,
  before,
  after,
}: Turn): Record<'x' | 'y' | 'vx' | 'vy' | 'wx' | 'wy', number> {
  const { ballX: x, ballY: y } = recording.at(pivot);
  return { x, y, vx: tenths(before.vx), vy: tenths(before.vy), wx: tenths(after.vx), wy: tenths(after.vy) };
}

/** False if the recording ends too soon to tell. */
function mustServe(bench: PongBench, recording: Recording, from: number): boolean {
  const wait = recording.span(from, from + LONGEST_REST);
  if (wait.some(({ n }) => isFlying(recording.frames, n, recording.court) && !recording.leapsAt(n)))
    return true;
  const last = recording.at(from + LONGEST_REST);
  if (wait.length <= LONGEST_REST || last.at - recording.at(from).at < LONGEST_SERVE_WAIT_MS) return false;
  bench.failByStates(
    texts.noServe({ count: LONGEST_REST }),
    [recording.at(from), last],
    from > 0 ? ['score.points'] : [],
  );
}

function mustBeStraight(bench: PongBench, { recording, first, last, vx, vy }: Leg): void {
  const start = recording.at(first + 1);
  const frames = recording.span(first + 1, last - 1);
  const bend = ({ n, ballX, ballY }: Frame): number =>
    Math.max(
      Math.abs(ballX - start.ballX - vx * (n - start.n)),
      Math.abs(ballY - start.ballY - vy * (n - start.n)),
    );
  const isRushed = ({ n }: Frame): boolean =>
    recording.ticksAt(n) !== 1 && Math.abs(recording.ballStep(n).dx - vx) >= 1;
  const worst = frames.reduce((most, frame) => (bend(frame) > bend(most) ? frame : most));
  // Where it slid along a wall, the wall is to blame.
  const isClear = frames.every(({ ballY }) => wallGap(recording, ballY) > 0);
  if (bend(worst) > MOST_BEND && isClear && !frames.some(isRushed))
    bench.failByStates(texts.bent({ px: Math.round(bend(worst)) }), [start, worst, frames.at(-1)]);
}

/** The legs of a serve, before it first meets a paddle, may be slower. */
function hasBeenHit(leg: Leg, turns: readonly Turn[]): boolean {
  const turn = turns.find(({ after }) => after === leg);
  return !!turn && (turn.kind === 'paddle' || hasBeenHit(turn.before, turns));
}

function convictApproach(bench: PongBench, text: typeof texts.through, { leg, side }: Approach): never {
  const { recording, last } = leg;
  const frame = recording.at(last);
  const ball = texts.range({ from: frame.ballY, to: frame.ballY + recording.court.ballSize });
  const paddle = texts.range({ from: frame[side], to: frame[side] + recording.court.paddleHeight });
  bench.failByStates(
    text({ ball, paddle, whose: texts[side]() }),
    recording.span(last - 1, last + 3),
    MISPLACED,
  );
}

export const firstServe: PongCase = checkAt(
  'prelude',
  'ball.serve/first',
  {
    en: 'The host serves within 3 s of the settings',
    es: 'El anfitrión saca en 3 s como mucho desde los ajustes',
  },
  async (bench) => {
    await rally(bench, false);
    if (
      !bench.slot.recordings
        .filter(({ client }) => client.newest)
        .map((recording) => mustServe(bench, recording, 0))
        .includes(true)
    )
      unseen(bench);
  },
);

export const ballCases: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'ball.serve/after-a-point',
    {
      en: 'The host serves again within 3 s of each point',
      es: 'El anfitrión vuelve a sacar en 3 s como mucho tras cada punto',
    },
    async (bench) => {
      await wholeGame(bench);
      const served = bench.slot.recordings.flatMap((recording) =>
        recording.frames
          .filter((frame) => !isWon(frame) && !sameScore(frame, recording.at(frame.n - 1)))
          .map(({ n }) => mustServe(bench, recording, n)),
      );
      if (!served.includes(true)) unseenPoint(bench);
    },
  ),
  checkAt(
    'ordinary',
    'ball.flight/straight',
    {
      en: 'The ball goes straight, and turns only at a wall or a paddle',
      es: 'La pelota va recta, y solo gira en una pared o una pala',
    },
    async (bench) => {
      const { legs, turns } = await wholeGame(bench);
      const astray = turns.find(({ kind, plain }) => kind === 'astray' && plain);
      if (astray) bench.failByStates(texts.astray(velocities(astray)), around(astray));
      for (const leg of legs) mustBeStraight(bench, leg);
      if (legs.length === 0) unseen(bench);
    },
  ),
  checkAt(
    'ordinary',
    'ball.walls/keep-it-in',
    { en: 'The ball stays between the walls', es: 'La pelota se queda entre las paredes' },
    async (bench) => {
      await wholeGame(bench);
      const { legs, turns } = await wallShot(bench);
      for (const { recording, first, last, vy } of legs) {
        const [{ top, lowestBall: lowest }, gap] = [
          recording.court,
          ({ ballY }: Frame) => wallGap(recording, ballY),
        ];
        const out = recording.span(first + 1, last).find((frame) => gap(frame) < -Math.abs(vy) - 2);
        if (out)
          bench.failByStates(
            texts.outside({ y: out.ballY, top, lowest }),
            recording.span(out.n - 2, out.n + 1),
          );
      }
      if (!turns.some(({ kind }) => kind === 'wall')) unseen(bench);
    },
  ),
  checkAt(
    'ordinary',
    'ball.walls/mirror',
    {
      en: 'A wall reverses the vertical speed, and leaves the horizontal one',
      es: 'Una pared invierte la velocidad vertical, y respeta la horizontal',
    },
    async (bench) => {
      await wholeGame(bench);
      const { turns, coarseness } = await wallShot(bench);
      const bounces = turns.filter(({ kind, plain }) => kind === 'wall' && plain);
      const wrong = bounces.find(({ before, after }) => {
        const slack = before.error + after.error + SPEED_SHARE * before.speed;
        return Math.abs(after.vx - before.vx) > slack || Math.abs(after.vy + before.vy) > slack + coarseness;
      });
      if (wrong)
        bench.failByStates(texts.badBounce(velocities(wrong)), around(wrong), ['ball.flight/straight']);
      if (bounces.length === 0) unseen(bench, ['ball.walls/keep-it-in']);
    },
  ),
  checkAt(
    'ordinary',
    'ball.flight/one-speed',
    {
      en: 'The ball keeps one speed through every bounce',
      es: 'La pelota conserva su velocidad en todos los rebotes',
    },
    async (bench) => {
      const { legs, turns, coarseness } = await wholeGame(bench);
      const sure = legs.filter(({ error }) => error <= SURE_LEG);
      const [fast] = sure.toSorted((a, b) => b.speed - b.error - (a.speed - a.error));
      const hit = sure.filter((leg) => hasBeenHit(leg, turns));
      const [slow] = hit.toSorted((a, b) => a.speed + a.error - (b.speed + b.error));
      if (!fast || !slow) unseen(bench);
      const slack = Math.SQRT2 * (fast.error + slow.error + 2 * coarseness) + SPEED_SHARE * slow.speed;
      if (fast.speed - slow.speed <= slack)
        return bench.conclude('pass', texts.speed({ speed: tenths(slow.speed) }));
      const shown = [slow, fast].flatMap(({ recording, first }) => recording.span(first + 1, first + 3));
      bench.failByStates(texts.speeds({ slow: tenths(slow.speed), fast: tenths(fast.speed) }), shown, [
        'ball.walls/mirror',
      ]);
    },
  ),
  checkAt(
    'ordinary',
    'ball.paddles/return-what-they-meet',
    { en: 'A ball that meets a paddle goes back', es: 'Una pelota que da en una pala vuelve' },
    async (bench) => {
      await wholeGame(bench);
      const approaches = approachesOf(await tipShots(bench));
      const through = approaches.find(({ aim }) => aim === 'on');
      if (through) convictApproach(bench, texts.through, through);
      if (!approaches.some(({ outcome }) => outcome === 'returned')) unseen(bench);
    },
  ),
  checkAt(
    'ordinary',
    'ball.paddles/miss-the-rest',
    { en: 'A ball that is clear of a paddle goes on', es: 'Una pelota que no toca la pala sigue adelante' },
    async (bench) => {
      const approaches = approachesOf(await wholeGame(bench));
      const phantom = approaches.find(({ aim }) => aim === 'clear');
      if (phantom) convictApproach(bench, texts.phantom, phantom);
      if (approaches.every(({ outcome }) => outcome === 'returned')) unseen(bench);
    },
  ),
];
