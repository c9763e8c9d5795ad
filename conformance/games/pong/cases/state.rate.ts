import { defineTexts, inconclusive } from '../../../kit/engine.js';
import { checkAt, type PongCase } from '../bench.js';
import { isWon, quantile, sameScore } from '../court.js';
import type { Recording } from '../recording.js';
import { isSlow, windowRates, withControl } from '../scenes/pace.js';
import { finale } from '../scenes/play.js';
import { mustKeepRate, mustNotRush, TIMED_MS, timedRecording } from '../shared/rate.js';
import { unseenPoint } from '../unseen.js';

const LONG_GAP_MS = 300;

const texts = defineTexts('pong.state.rate', {
  pause: {
    en: 'The states stopped after most of {count} points, for {ms} ms or more.',
    es: 'Los estados se detuvieron tras la mayoría de {count} puntos, durante {ms} ms o más.',
  },
  fewPoints: { en: 'Too few points were scored to tell.', es: 'Se marcaron muy pocos puntos para saberlo.' },
});

export const stateRate: readonly PongCase[] = [
  checkAt(
    'prelude',
    'state.rate/sixty',
    { en: 'Between 50 and 70 states come a second', es: 'Llegan entre 50 y 70 estados por segundo' },
    async (bench) => {
      mustNotRush(bench);
      bench.mustBeReadable();
      const { frames } = await timedRecording(bench);
      mustNotRush(bench);
      if (!isSlow(windowRates(frames), 0.5)) return mustKeepRate(bench, [frames], []);
      const watch = bench.inGame(async (recording) => {
        const [from, until] = [recording.frames.length, performance.now() + TIMED_MS];
        await recording.client.play(
          () => 0,
          ({ at }) => at > until,
        );
        return [recording.frames.slice(from)];
      });
      const { value, control } = await withControl(watch);
      mustKeepRate(bench, value, control);
    },
  ),
  checkAt(
    'ordinary',
    'state.rate/while-the-ball-rests',
    {
      en: 'The states keep coming between a point and the next serve',
      es: 'Los estados siguen llegando entre un punto y el saque siguiente',
    },
    async (bench) => {
      await finale(bench);
      // The host's own clock and the bench's must agree that there was a gap.
      const gapAt = (recording: Recording, n: number): number =>
        Math.min(
          recording.at(n).at - recording.at(n - 1).at,
          recording.at(n).clockMs - recording.at(n - 1).clockMs,
        );
      const pauses = bench.slot.recordings.flatMap((recording) =>
        recording.frames
          .filter(
            (frame) =>
              !sameScore(frame, recording.at(frame.n - 1)) &&
              !isWon(frame) &&
              frame.n + 2 < recording.frames.length,
          )
          .map(({ n }) => ({
            frames: recording.span(n - 1, n + 1),
            ms: Math.max(gapAt(recording, n), gapAt(recording, n + 1), gapAt(recording, n + 2)),
          })),
      );
      const ms = Math.round(
        quantile(
          pauses.map((pause) => pause.ms),
          0.4,
        ),
      );
      if (pauses.length === 0) unseenPoint(bench);
      if (ms < LONG_GAP_MS) return;
      if (pauses.length < 2) inconclusive(texts.fewPoints());
      bench.failByStates(texts.pause({ count: pauses.length, ms }), pauses[0]?.frames ?? [], ['state.rate']);
    },
  ),
];
