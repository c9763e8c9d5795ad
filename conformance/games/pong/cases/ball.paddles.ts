import { defineTexts } from '../../../kit/engine.js';
import { type Approach, approachesOf } from '../approaches.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { tipShots } from '../scenes/play.js';
import { MISPLACED, wholeGame } from '../shared/ball.js';
import { unseen } from '../unseen.js';

const texts = defineTexts('pong.ball.paddles', {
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

export const ballPaddles: readonly PongCase[] = [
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
