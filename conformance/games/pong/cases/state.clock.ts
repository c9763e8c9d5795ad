import { defineTexts } from '../../../kit/engine.js';
import { checkAt, type PongCase, tenths } from '../bench.js';
import { quantile } from '../court.js';
import type { Frame } from '../recording-client.js';
import { timedRecording } from '../shared/rate.js';

const texts = defineTexts('pong.state.clock', {
  clockBack: { en: 'The clock went from {from} to {to}.', es: 'El reloj pasó de {from} a {to}.' },
  clockPace: { en: 'The clock gains {ms} in a second.', es: 'El reloj avanza {ms} en un segundo.' },
});

export const stateClock: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'state.clock/keeps-time',
    {
      en: 'The host’s clock counts milliseconds, and never goes back',
      es: 'El reloj del anfitrión cuenta milisegundos y nunca retrocede',
    },
    async (bench) => {
      bench.mustBeReadable();
      const recording = await timedRecording(bench);
      // As a signed difference, so that a clock may wrap round.
      const gain = (from: Frame, to: Frame): number => (to.clockMs - from.clockMs) | 0;
      for (const each of bench.slot.recordings) {
        const back = each.frames.find((frame) => gain(each.at(frame.n - 1), frame) < 0);
        const before = back && each.at(back.n - 1);
        if (before)
          bench.failByStates(texts.clockBack({ from: before.clockMs, to: back.clockMs }), [before, back]);
      }
      const half = Math.floor(recording.frames.length / 2);
      const paces = recording.frames
        .slice(half)
        .map((to) => gain(recording.at(to.n - half), to) / (to.at - recording.at(to.n - half).at));
      const pace = quantile(paces, 0.5);
      if (pace < 0.6 || pace > 1.6)
        bench.failByStates(
          texts.clockPace({ ms: tenths(1000 * pace) }),
          [recording.at(0), recording.at(half)],
          ['state.rate/sixty'],
        );
    },
  ),
];
