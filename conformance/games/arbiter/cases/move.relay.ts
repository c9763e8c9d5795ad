import { type ArbiterCase, checksAt } from '../bench.js';

const first = checksAt('prelude');
const forRps = checksAt('ordinary', ['rps']);

export const moveRelay: readonly ArbiterCase[] = [
  first(
    'move.relay/to-everyone',
    {
      en: 'Every player gets each move, and then the position',
      es: 'Todos los jugadores reciben cada jugada y después la posición',
    },
    async (bench) => (await bench.match()).play(4),
  ),
  forRps(
    'move.relay/in-order-of-seat',
    {
      en: 'The moves are told in order of seat, not of arrival',
      es: 'Las jugadas se comunican por orden de asiento, no de llegada',
    },
    async (bench) => {
      const [ana, leo] = (await bench.match()).players;
      await leo.says('MOVE rock');
      await ana.says('MOVE paper');
    },
  ),
];
