import { STEEPEST_DEGREES } from '../../../../protocol/pong/figures.js';
import { defineTexts } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { degreesOf, type Flight, flightOf } from '../flight.js';
import { edgeShot, hasEdgeHit } from '../scenes/play.js';
import { unseenReturn } from '../unseen.js';

const texts = defineTexts('pong.ball.cap', {
  steepest: {
    en: 'At its steepest the ball flew {degrees}° from the horizontal.',
    es: 'En lo más inclinado, la pelota voló a {degrees}° de la horizontal.',
  },
});

function mustBeCapped(bench: PongBench, { legs, coarseness }: Flight): number {
  for (const { recording, first, degrees, error, speed } of legs) {
    if (Math.abs(degrees) - degreesOf((error + coarseness) / speed) > STEEPEST_DEGREES + 1)
      bench.failByStates(
        texts.steepest({ degrees: Math.round(Math.abs(degrees)) }),
        recording.span(first, first + 4),
        ['ball.flight/straight'],
      );
  }
  return Math.round(Math.max(0, ...legs.map(({ degrees }) => Math.abs(degrees))));
}

export const ballCap: readonly PongCase[] = [
  checkAt(
    'odd',
    'ball.cap/edge-with-spin',
    {
      en: 'Even off the end of a moving paddle, the ball flies at 75° or less',
      es: 'Incluso desde el extremo de una pala en movimiento, la pelota vuela a 75° o menos',
    },
    async (bench) => {
      bench.mustBeReadable();
      mustBeCapped(bench, flightOf(bench.slot.recordings));
      const flight = await edgeShot(bench);
      const degrees = mustBeCapped(bench, flight);
      if (!hasEdgeHit(flight)) unseenReturn(bench);
      bench.conclude('pass', texts.steepest({ degrees }));
    },
  ),
];
