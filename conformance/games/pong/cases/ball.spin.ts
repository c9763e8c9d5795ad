import { checkAt, type PongCase } from '../bench.js';
import { MISLEADING, mustTurn } from '../shared/returns.js';

export const ballSpin: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'ball.spin/moving-paddle',
    {
      en: 'A moving paddle turns the ball the way that it moves',
      es: 'Una pala en movimiento desvía la pelota hacia donde se mueve',
    },
    (bench) => mustTurn(bench, 'spin', ['ball.angle', ...MISLEADING]),
  ),
];
