import { defineTexts, inconclusive, type Message } from '../../../kit/engine.js';
import { type Hit, hitsOf, readAngles, wrongOwnHits } from '../angles.js';
import type { PongBench } from '../bench.js';
import type { Frame } from '../recording-client.js';
import { rally } from '../scenes/play.js';
import { unseenReturn } from '../unseen.js';
import { MISPLACED } from './ball.js';

export const MISLEADING = [...MISPLACED, 'ball.flight/straight'];

const texts = defineTexts('pong.returns', {
  hit: {
    en: 'Hit {px} px {where} the centre of {paddle}, the ball came in {into} and left {out}.',
    es: 'Al dar {px} px {where} del centro de {paddle}, la pelota llegó {into} y salió {out}.',
  },
  both: { en: '{first} {second}', es: '{first} {second}' },
  above: { en: 'above', es: 'por encima' },
  below: { en: 'below', es: 'por debajo' },
  still: { en: 'a still paddle', es: 'una pala quieta' },
  rising: { en: 'a rising paddle', es: 'una pala que subía' },
  falling: { en: 'a falling paddle', es: 'una pala que bajaba' },
  own: { en: 'the host’s own paddle', es: 'la pala del anfitrión' },
  level: { en: 'level', es: 'horizontal' },
  upwards: { en: '{degrees}° upwards', es: '{degrees}° hacia arriba' },
  downwards: { en: '{degrees}° downwards', es: '{degrees}° hacia abajo' },
  coarse: {
    en: 'The ball’s speeds are whole numbers, too coarse to show it. Keep its position and speed as fractions.',
    es: 'Las velocidades de la pelota son enteras, demasiado toscas para verlo. Guarda su posición y su velocidad con decimales.',
  },
});

function slantOf(angle: number): Message {
  const degrees = Math.round(Math.abs(angle));
  return degrees === 0 ? texts.level() : (angle < 0 ? texts.upwards : texts.downwards)({ degrees });
}

function told({ turn, pixels, motion, into, out }: Hit): Message {
  const guests = motion ? (motion < 0 ? texts.rising : texts.falling) : texts.still;
  return texts.hit({
    px: Math.round(Math.abs(pixels)),
    where: pixels < 0 ? texts.above() : texts.below(),
    paddle: turn.before.vx < 0 ? texts.own() : guests(),
    into: slantOf(into),
    out: slantOf(out),
  });
}

function framesOf({ turn: { recording, pivot } }: Hit): Frame[] {
  return [recording.at(pivot - 5), recording.at(pivot), recording.at(pivot + 5)];
}

export async function mustTurn(
  bench: PongBench,
  question: 'direction' | 'growth' | 'spin',
  causes: readonly string[],
): Promise<void> {
  const flight = await rally(bench);
  const reading = readAngles(flight, true);
  const asksOwn = question === 'direction' && reading.direction.verdict !== 'wrong';
  const own = asksOwn ? wrongOwnHits(flight, reading.spin.verdict === 'right') : [];
  const { verdict, hits } = own.length > 0 ? { verdict: 'wrong', hits: own } : reading[question];
  const [first, second] = hits.map(told);
  if (!first) {
    const isCoarse = flight.coarseness > 0 && hitsOf(flight).length > 2;
    if (isCoarse && !bench.hasFailed(causes)) inconclusive(texts.coarse());
    // A host that turns the ball wrongly has no right turn to grow.
    unseenReturn(bench, question === 'growth' ? ['ball.angle/away-from-the-centre'] : []);
  }
  const message = second ? texts.both({ first, second }) : first;
  const frames = hits.slice(0, 2).flatMap(framesOf);
  if (verdict === 'wrong') bench.failByStates(message, frames, causes);
  bench.conclude('pass', message, ...frames);
}
