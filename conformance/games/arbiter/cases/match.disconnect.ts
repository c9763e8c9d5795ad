import { defineTexts } from '../../../kit/engine.js';
import { type ArbiterCase, checksAt, MANY_SEATS } from '../bench.js';
import { firstOf } from '../model/post.js';
import type { Said } from '../referee.js';
import { underWay } from '../shared/leaving.js';
import { untilNoticed } from '../shared/noticing.js';

const leaving = checksAt('leaving');

const texts = defineTexts('arbiter.match.disconnect', {
  tableKept: {
    en: 'Table {table} is still listed, although its only player has hung up.',
    es: 'La mesa {table} sigue en la lista, aunque su único jugador se ha desconectado.',
  },
});

export const matchDisconnect: readonly ArbiterCase[] = [
  leaving(
    'match.disconnect/close',
    { en: 'A player who closes the socket has left', es: 'Quien cierra el socket se ha ido' },
    async (bench) => {
      const { onTurn, offTurn } = await underWay(bench);
      await offTurn.hangsUp('close');
      await onTurn.says(bench.create());
    },
  ),
  leaving(
    'match.disconnect/close-on-turn',
    {
      en: 'A player who closes the socket on their turn has left',
      es: 'Quien cierra el socket en su turno se ha ido',
    },
    async (bench) => (await underWay(bench)).onTurn.hangsUp('close'),
  ),
  checksAt('leaving', MANY_SEATS)(
    'match.disconnect/while-waiting',
    {
      en: 'A waiting player who hangs up frees the seat',
      es: 'Un jugador en espera que se desconecta libera el asiento',
    },
    async (bench) => {
      const ana = await bench.host({ players: 3 });
      const { id } = ana.table;
      await (await bench.member()).says(`JOIN ${id}`);
      await ana.hangsUp('close');
      await (await bench.member()).says(`JOIN ${id}`);
    },
  ),
  checksAt('rough')(
    'match.disconnect/reset',
    {
      en: 'A player whose connection is reset has left',
      es: 'Un jugador cuya conexión se corta de golpe se ha ido',
    },
    async (bench) => (await underWay(bench)).onTurn.hangsUp('reset'),
  ),
  leaving(
    'match.disconnect/alone-at-a-table',
    {
      en: 'A table goes when its only player hangs up',
      es: 'Una mesa desaparece cuando su único jugador se desconecta',
    },
    async (bench) => {
      const ana = await bench.host();
      const { id } = ana.table;
      const leo = await bench.guest();
      bench.needs('LIST', 'TABLE');
      await leo.says('LIST');
      await ana.hangsUp('close');
      const isGone = ({ heard }: Said): boolean =>
        !firstOf(heard.get(leo) ?? [], 'TABLE', ({ table }) => table === id);
      const listing = await untilNoticed(bench, () => leo.says('LIST'), isGone);
      if (listing) bench.fail(texts.tableKept({ table: id }), listing);
    },
  ),
];
