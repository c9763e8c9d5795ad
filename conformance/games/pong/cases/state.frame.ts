import { POINTS_TO_WIN, STATE_BYTES } from '../../../../protocol/pong/figures.js';
import { defineTexts } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { topScore } from '../court.js';
import { ignoringLoss } from '../guest-slot.js';
import type { Recording } from '../recording.js';
import type { Frame } from '../recording-client.js';

const STATES_READ = 12;

const texts = defineTexts('pong.state.frame', {
  noStates: { en: 'No state followed the settings.', es: 'Ningún estado siguió a los ajustes.' },
  garbled: {
    en: 'Cut every 16 bytes, {count} of the first {all} states are not on the court or have impossible scores.',
    es: 'Cortando cada 16 bytes, {count} de los primeros {all} estados quedan fuera del campo o tienen un marcador imposible.',
  },
});

function isPlausible(frame: Frame, { court: { width, height } }: Recording): boolean {
  const within = (value: number, size: number): boolean => value > -size / 2 && value < 1.5 * size;
  const heights = [frame.ballY, frame.hostY, frame.guestY];
  return (
    within(frame.ballX, width) &&
    heights.every((y) => within(y, height)) &&
    topScore(frame) <= 2 * POINTS_TO_WIN
  );
}

export const stateFrame: readonly PongCase[] = [
  checkAt(
    'prelude',
    'state.frame/shape',
    {
      en: `States of ${STATE_BYTES} bytes follow, with everything on the court`,
      es: `Siguen estados de ${STATE_BYTES} bytes, con todo dentro del campo`,
    },
    async (bench: PongBench) => {
      const recording = bench.slot.recordings[0] ?? bench.unreadable();
      const { client } = recording;
      const until = performance.now() + bench.run.setup.timeoutMs;
      await ignoringLoss(
        client.play(
          () => 0,
          ({ n, at }) => n >= STATES_READ || (n > 2 && at > until),
        ),
      );
      const frames = recording.frames.slice(0, STATES_READ);
      if (frames.length === 0)
        bench.failByStates(texts.noStates(), [...client.opening, ...client.unfinished, client.ending]);
      const count = frames.filter((frame) => !isPlausible(frame, recording)).length;
      if (count > frames.length / 4)
        bench.failByStates(texts.garbled({ count, all: frames.length }), [
          ...client.opening,
          ...frames.slice(0, 3),
        ]);
      bench.show(...client.opening, ...frames.slice(0, 3));
    },
  ),
];
