import { scoreText } from '../../../../protocol/pong/describe.js';
import { defineTexts } from '../../../kit/engine.js';
import { checkAt, type PongCase } from '../bench.js';
import { sameScore } from '../court.js';
import { type Turn, wallGap } from '../flight.js';
import type { Frame } from '../recording-client.js';
import { around, wholeGame } from '../shared/ball.js';
import { pointsOf } from '../shared/points.js';
import { unseen, unseenPoint } from '../unseen.js';

const texts = defineTexts('pong.state.flags', {
  noBounceFlag: {
    en: 'The ball bounced at ({x}, {y}), and no state near it has flag 1.',
    es: 'La pelota rebotó en ({x}, {y}), y ningún estado cercano lleva el indicador 1.',
  },
  falseBounceFlag: {
    en: 'Flag 1 is set with the ball at ({x}, {y}), away from walls and paddles.',
    es: 'El indicador 1 está activo con la pelota en ({x}, {y}), lejos de paredes y palas.',
  },
  noPointFlag: {
    en: 'The state that first shows {score} lacks flag 2.',
    es: 'Al primer estado que muestra {score} le falta el indicador 2.',
  },
  falsePointFlag: {
    en: 'Flag 2 is set, and the score is still {score}.',
    es: 'El indicador 2 está activo, y el marcador sigue en {score}.',
  },
});

function placeOf({ ballX: x, ballY: y }: Frame): { x: number; y: number } {
  return { x, y };
}

/** A slow ball stays within a pixel of a wall for several ticks. */
function isFlagged({ recording, kind, before, after, pivot }: Turn): boolean {
  const slack = 2 + (kind === 'wall' ? Math.ceil(2 / Math.max(Math.abs(before.vy), 0.05)) : 0);
  return recording
    .span(Math.min(pivot, before.last) - slack, after.first + slack)
    .some(({ bounced }) => bounced);
}

export const stateFlags: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'state.flags/bounce',
    { en: 'Flag 1 marks each bounce, and nothing else', es: 'El indicador 1 marca cada rebote, y nada más' },
    async (bench) => {
      const { legs, turns } = await wholeGame(bench);
      const bounces = turns.filter(({ kind }) => kind !== 'astray');
      const bare = bounces.find((turn) => !isFlagged(turn));
      if (bare)
        bench.failByStates(texts.noBounceFlag(placeOf(bare.recording.at(bare.pivot))), around(bare), [
          'ball.walls',
          'ball.flight',
        ]);
      for (const { recording, first, last, vy } of legs) {
        const stray = recording
          .span(first + 3, last - 3)
          .find(({ bounced, ballY }) => bounced && wallGap(recording, ballY) > 2 * Math.abs(vy) + 3);
        if (stray)
          bench.failByStates(
            texts.falseBounceFlag(placeOf(stray)),
            recording.span(stray.n - 1, stray.n + 1),
            ['ball.flight'],
          );
      }
      if (bounces.length === 0) unseen(bench);
    },
  ),
  checkAt(
    'ordinary',
    'state.flags/point',
    {
      en: 'Flag 2 marks the state that shows each point, and no other',
      es: 'El indicador 2 marca el estado que muestra cada punto, y ningún otro',
    },
    async (bench) => {
      await wholeGame(bench);
      const causes = ['score.points', 'score.end'];
      const points = pointsOf(bench);
      const bare = points.find(({ after }) => !after.scored);
      if (bare)
        bench.failByStates(
          texts.noPointFlag({ score: scoreText(bare.after) }),
          [bare.before, bare.after],
          causes,
        );
      for (const recording of bench.slot.recordings) {
        const stray = recording.frames.find(
          (frame) => frame.scored && sameScore(frame, recording.at(frame.n - 1)),
        );
        if (stray)
          bench.failByStates(
            texts.falsePointFlag({ score: scoreText(stray) }),
            recording.span(stray.n - 1, stray.n),
            causes,
          );
      }
      if (points.length === 0) unseenPoint(bench);
    },
  ),
];
