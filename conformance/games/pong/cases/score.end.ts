import { scoreText } from '../../../../protocol/pong/describe.js';
import { defineTexts } from '../../../kit/engine.js';
import { checkAt, type PongCase } from '../bench.js';
import { isFlying, isWon, topScore } from '../court.js';
import { isDead } from '../scenes/steering.js';
import { wholeGame } from '../shared/ball.js';
import { endedEarly } from '../shared/early-end.js';
import { changesOf } from '../shared/points.js';
import { hasScored, NO_POINTS, unseen } from '../unseen.js';

const PLAYING_ON = 10;

const texts = defineTexts('pong.score.end', {
  early: { en: 'The game ended at {score}.', es: 'La partida terminó con {score}.' },
  playsOn: { en: 'Play went on at {score}.', es: 'El juego siguió con {score}.' },
});

export const scoreEnd: readonly PongCase[] = [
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
