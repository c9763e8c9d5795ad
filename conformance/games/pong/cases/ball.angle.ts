import { checkAt, type PongCase } from '../bench.js';
import { MISLEADING, mustTurn } from '../shared/returns.js';

export const ballAngle: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'ball.angle/away-from-the-centre',
    {
      en: 'A hit above the paddle’s centre turns the ball up, and one below it down',
      es: 'Un golpe por encima del centro de la pala desvía la pelota hacia arriba, y por debajo hacia abajo',
    },
    (bench) => mustTurn(bench, 'direction', MISLEADING),
  ),
  checkAt(
    'ordinary',
    'ball.angle/grows-with-the-offset',
    {
      en: 'The further from the centre, the more the ball turns',
      es: 'Cuanto más lejos del centro, más se desvía la pelota',
    },
    (bench) => mustTurn(bench, 'growth', ['ball.angle', ...MISLEADING]),
  ),
];
