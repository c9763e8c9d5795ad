import { scoreText } from '../../../../protocol/pong/describe.js';
import { defineTexts } from '../../../kit/engine.js';
import { approachesOf } from '../approaches.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { isFlying, isWon, sameScore, topScore } from '../court.js';
import { type Turn, wallGap } from '../flight.js';
import type { Recording } from '../recording.js';
import type { Frame } from '../recording-client.js';
import { isDead } from '../scenes/steering.js';
import { hasScored, NO_POINTS, unseen, unseenPoint } from '../unseen.js';
import { around, wholeGame } from './ball.js';
import { endedEarly } from './kept.js';

const PLAYING_ON = 10;

const texts = defineTexts('pong.score', {
  start: { en: 'The game began at {score}.', es: 'La partida empezó con {score}.' },
  wrong: {
    en: 'With the ball at x = {x}, the score went from {from} to {to}. The host’s comes first, and its paddle is on the left.',
    es: 'Con la pelota en x = {x}, el marcador pasó de {from} a {to}. Primero va el del anfitrión, cuya pala es la izquierda.',
  },
  none: {
    en: 'The ball passed a paddle, and the score stayed at {score}.',
    es: 'La pelota rebasó una pala, y el marcador siguió en {score}.',
  },
  early: { en: 'The game ended at {score}.', es: 'La partida terminó con {score}.' },
  playsOn: { en: 'Play went on at {score}.', es: 'El juego siguió con {score}.' },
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

interface Change {
  readonly recording: Recording;
  readonly before: Frame;
  readonly after: Frame;
}

function changesOf({ slot }: PongBench): Change[] {
  return slot.recordings.flatMap((recording) =>
    recording.frames.flatMap((after) => {
      const before = recording.at(after.n - 1);
      return sameScore(before, after) ? [] : [{ recording, before, after }];
    }),
  );
}

/** A change to 0–0 is a new game, and no point. */
function pointsOf(bench: PongBench): Change[] {
  return changesOf(bench).filter(({ after }) => topScore(after) > 0);
}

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

export const scoreCases: readonly PongCase[] = [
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
  checkAt(
    'ordinary',
    'score.end/at-five',
    {
      en: 'The game ends when a player has 5 points, and not before',
      es: 'La partida termina cuando un jugador tiene 5 puntos, y no antes',
    },
    async (bench) => {
      await wholeGame(bench);
      const { recordings } = bench.slot;
      const causes = ['score.points'];
      const wiped = changesOf(bench).find(({ before, after }) => topScore(after) === 0 && !isWon(before));
      if (wiped)
        bench.failByStates(
          texts.early({ score: scoreText(wiped.before) }),
          [wiped.before, wiped.after],
          causes,
        );
      for (const recording of recordings) {
        const { frames, court, client } = recording;
        if (client.newest && endedEarly(recording))
          bench.failByStates(
            texts.early({ score: scoreText(client.newest) }),
            [client.newest, client.ending],
            causes,
          );
        const late = frames.filter((frame) => isWon(frame) && isFlying(frames, frame.n, court))[PLAYING_ON];
        if (late)
          bench.failByStates(
            texts.playsOn({ score: scoreText(late) }),
            recording.span(late.n - 2, late.n),
            causes,
          );
      }
      if (recordings.some(({ frames }) => frames.some(isWon))) return;
      // No game can reach its end without points, or if play stops at the first.
      unseen(
        bench,
        !hasScored(bench) ? [NO_POINTS] : recordings.some(isDead) ? ['ball.serve/after-a-point'] : [],
      );
    },
  ),
];

export const flagCases: readonly PongCase[] = [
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
