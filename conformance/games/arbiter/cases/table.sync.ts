import { type ArbiterCase, checksAt } from '../bench.js';

const first = checksAt('prelude');

export const tableSync: readonly ArbiterCase[] = [
  first(
    'table.sync/waiting',
    {
      en: 'SYNC at a waiting table gives the seat, the players and WAITING',
      es: 'SYNC en una mesa en espera da el asiento, los jugadores y WAITING',
    },
    async (bench) => (await bench.host()).says('SYNC'),
  ),
  first(
    'table.sync/playing',
    {
      en: 'SYNC in a match gives each player the whole position, and changes nothing',
      es: 'SYNC en una partida da a cada jugador toda la posición, y no cambia nada',
    },
    async (bench) => {
      const live = await bench.match();
      for (const moves of [0, 2, 2]) {
        await live.play(moves);
        for (const player of live.players) await player.says('SYNC');
      }
    },
  ),
  checksAt('leaving', ['leaving'])(
    'table.sync/after-comings-and-goings',
    {
      en: 'SYNC shows those seated now, and a score for every seat',
      es: 'SYNC muestra a los sentados ahora y una puntuación por asiento',
    },
    async (bench) => {
      const live = await bench.match({ players: 3 });
      await live.play(3);
      await live.players[1].says('LEAVE');
      await live.players[0].says('SYNC');
    },
  ),
];
