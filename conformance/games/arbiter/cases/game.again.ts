import { type ArbiterCase, checksAt } from '../bench.js';

const check = checksAt('ordinary');

export const gameAgain: readonly ArbiterCase[] = [
  check(
    'game.again/same-players',
    {
      en: 'After END the table is gone, and its players can start a fresh match',
      es: 'Tras END la mesa desaparece y sus jugadores pueden empezar otra partida',
    },
    async (bench) => {
      const live = await bench.match();
      const [ana, leo] = live.players;
      await ana.says('LIST');
      await live.finish();
      bench.probe();
      await ana.saysEach(`MOVE ${live.match.moves[2]}`, 'SYNC', 'LIST', `JOIN ${live.table.id}`);
      await (await bench.seat([leo, ana])).play(3);
    },
  ),
  check(
    'game.again/new-players',
    {
      en: 'After a match, new clients get one of their own',
      es: 'Tras una partida, otros clientes consiguen la suya',
    },
    async (bench) => {
      await (await bench.match()).finish();
      bench.probe();
      await (await bench.match()).play(2);
    },
  ),
];
