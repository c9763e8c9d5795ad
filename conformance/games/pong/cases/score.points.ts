import { scoreText } from '../../../../protocol/pong/describe.js';
import { defineTexts } from '../../../kit/engine.js';
import { approachesOf } from '../approaches.js';
import { checkAt, type PongCase } from '../bench.js';
import { isWon, sameScore, topScore } from '../court.js';
import { wholeGame } from '../shared/ball.js';
import { type Change, pointsOf } from '../shared/points.js';
import { NO_POINTS, unseen } from '../unseen.js';

const texts = defineTexts('pong.score.points', {
  start: { en: 'The game began at {score}.', es: 'La partida empezó con {score}.' },
  wrong: {
    en: 'With the ball at x = {x}, the score went from {from} to {to}. The host’s comes first, and its paddle is on the left.',
    es: 'Con la pelota en x = {x}, el marcador pasó de {from} a {to}. Primero va el del anfitrión, cuya pala es la izquierda.',
  },
  none: {
    en: 'The ball passed a paddle, and the score stayed at {score}.',
    es: 'La pelota rebasó una pala, y el marcador siguió en {score}.',
  },
});

/** Where the ball last was in play, or how far it got: a host may put it back before it shows the point. */
function reachOf({ recording, before, after }: Change): { least: number; most: number } {
  const path = recording.span(before.n - 2, before.n).filter((frame) => sameScore(frame, before));
  const step = recording.leapsAt(before.n)
    ? recording.ballStep(before.n - 1).dx
    : recording.ballStep(before.n).dx;
  const xs = [...path, after].map(({ ballX }) => ballX);
  return { least: Math.min(...xs, before.ballX + 2 * step), most: Math.max(...xs, before.ballX + 2 * step) };
}

function isRight(change: Change): boolean {
  const { recording, before, after } = change;
  const { least, most } = reachOf(change);
  const gains = [after.hostScore - before.hostScore, after.guestScore - before.guestScore].join();
  const isRepeat = !sameScore(before, recording.at(before.n - 2));
  return (
    !isRepeat &&
    ((gains === '1,0' && most > recording.court.right) || (gains === '0,1' && least < recording.court.left))
  );
}

export const scorePoints: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'score.points/for-each-ball-missed',
    { en: 'A ball that passes a paddle scores', es: 'Una pelota que rebasa una pala puntúa' },
    async (bench) => {
      const approaches = approachesOf(await wholeGame(bench));
      const lost = approaches.find(
        ({ outcome, leg }) => outcome === 'unscored' && !isWon(leg.recording.at(leg.last)),
      );
      if (lost) {
        const { recording, last } = lost.leg;
        const frames = [recording.at(last), recording.at(last + 5), recording.at(lost.end)];
        bench.failByStates(texts.none({ score: scoreText(recording.at(last)) }), frames);
      }
      if (pointsOf(bench).length === 0) unseen(bench);
    },
  ),
  checkAt(
    'ordinary',
    'score.points/one-to-the-other-player',
    {
      en: 'The score starts at 0–0, and changes only by one point for the player who did not miss',
      es: 'El marcador empieza en 0–0, y solo cambia con un punto para quien no falló',
    },
    async (bench) => {
      await wholeGame(bench);
      const first = bench.slot.recordings[0]?.frames[0];
      if (first && topScore(first) > 0) bench.failByStates(texts.start({ score: scoreText(first) }), [first]);
      const points = pointsOf(bench);
      const wrong = points.find((change) => !isRight(change));
      if (wrong) {
        const { recording, before, after } = wrong;
        const message = texts.wrong({ x: before.ballX, from: scoreText(before), to: scoreText(after) });
        bench.failByStates(message, recording.span(before.n - 1, after.n));
      }
      if (points.length === 0) unseen(bench, [NO_POINTS]);
    },
  ),
];
