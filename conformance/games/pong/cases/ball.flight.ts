import { defineTexts } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase, tenths } from '../bench.js';
import { type Leg, type Turn, wallGap } from '../flight.js';
import type { Frame } from '../recording-client.js';
import { around, SPEED_SHARE, velocities, wholeGame } from '../shared/ball.js';
import { unseen } from '../unseen.js';

const SURE_LEG = 0.15;
const MOST_BEND = 3;

const texts = defineTexts('pong.ball.flight', {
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
});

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

export const ballFlight: readonly PongCase[] = [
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
];
