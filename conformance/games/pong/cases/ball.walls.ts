import { defineTexts } from '../../../kit/engine.js';
import { checkAt, type PongCase } from '../bench.js';
import { wallGap } from '../flight.js';
import type { Frame } from '../recording-client.js';
import { wallShot } from '../scenes/play.js';
import { around, SPEED_SHARE, velocities, wholeGame } from '../shared/ball.js';
import { unseen } from '../unseen.js';

const texts = defineTexts('pong.ball.walls', {
  outside: {
    en: 'The ball went to y = {y}. Between the walls it has y from {top} to {lowest}.',
    es: 'La pelota llegó a y = {y}. Entre las paredes su y va de {top} a {lowest}.',
  },
  badBounce: {
    en: 'It met the wall at ({vx}, {vy}) px a tick, and left at ({wx}, {wy}).',
    es: 'Llegó a la pared a ({vx}, {vy}) px por tic, y salió a ({wx}, {wy}).',
  },
});

export const ballWalls: readonly PongCase[] = [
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
];
