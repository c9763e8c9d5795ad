import { LONGEST_SERVE_WAIT_MS } from '../../../../protocol/pong/figures.js';
import { defineTexts } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { isFlying, isWon, sameScore } from '../court.js';
import type { Recording } from '../recording.js';
import { rally } from '../scenes/play.js';
import { LONGEST_REST } from '../scenes/steering.js';
import { wholeGame } from '../shared/ball.js';
import { unseen, unseenPoint } from '../unseen.js';

const texts = defineTexts('pong.ball.serve', {
  noServe: {
    en: 'The ball was still not in play {count} ticks later.',
    es: 'La pelota seguía sin estar en juego {count} tics después.',
  },
});

/** False if the recording ends too soon to tell. */
function mustServe(bench: PongBench, recording: Recording, from: number): boolean {
  const wait = recording.span(from, from + LONGEST_REST);
  if (wait.some(({ n }) => isFlying(recording.frames, n, recording.court) && !recording.leapsAt(n)))
    return true;
  const last = recording.at(from + LONGEST_REST);
  if (wait.length <= LONGEST_REST || last.at - recording.at(from).at < LONGEST_SERVE_WAIT_MS) return false;
  bench.failByStates(
    texts.noServe({ count: LONGEST_REST }),
    [recording.at(from), last],
    from > 0 ? ['score.points'] : [],
  );
}

export const ballServe: readonly PongCase[] = [
  checkAt(
    'prelude',
    'ball.serve/first',
    {
      en: 'The host serves within 3 s of the settings',
      es: 'El anfitrión saca en 3 s como mucho desde los ajustes',
    },
    async (bench) => {
      await rally(bench, false);
      if (
        !bench.slot.recordings
          .filter(({ client }) => client.newest)
          .map((recording) => mustServe(bench, recording, 0))
          .includes(true)
      )
        unseen(bench);
    },
  ),
  checkAt(
    'ordinary',
    'ball.serve/after-a-point',
    {
      en: 'The host serves again within 3 s of each point',
      es: 'El anfitrión vuelve a sacar en 3 s como mucho tras cada punto',
    },
    async (bench) => {
      await wholeGame(bench);
      const served = bench.slot.recordings.flatMap((recording) =>
        recording.frames
          .filter((frame) => !isWon(frame) && !sameScore(frame, recording.at(frame.n - 1)))
          .map(({ n }) => mustServe(bench, recording, n)),
      );
      if (!served.includes(true)) unseenPoint(bench);
    },
  ),
];
