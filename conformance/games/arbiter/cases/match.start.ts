import { type ArbiterCase, checksAt, MANY_SEATS } from '../bench.js';

const first = checksAt('prelude');

export const matchStart: readonly ArbiterCase[] = [
  first(
    'match.start/two-players',
    {
      en: 'The first player waits, and the second starts the match',
      es: 'El primer jugador espera y el segundo da comienzo a la partida',
    },
    (bench) => bench.match(),
  ),
  checksAt('ordinary', MANY_SEATS)(
    'match.start/four-players',
    {
      en: 'A table for four counts down, and starts with the fourth',
      es: 'Una mesa de cuatro va descontando y empieza con el cuarto',
    },
    (bench) => bench.match({ players: 4 }),
  ),
];
