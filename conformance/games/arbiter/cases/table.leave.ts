import { type ArbiterCase, checksAt, MANY_SEATS } from '../bench.js';

export const tableLeave: readonly ArbiterCase[] = [
  checksAt('ordinary')(
    'table.leave/alone',
    {
      en: 'A table goes with its last player, who is in the lobby',
      es: 'Una mesa desaparece con su último jugador, que queda en el vestíbulo',
    },
    async (bench) => {
      const ana = await bench.host();
      const { id } = ana.table;
      await ana.saysEach('LEAVE', `JOIN ${id}`, bench.create());
    },
  ),
  checksAt('leaving', MANY_SEATS)(
    'table.leave/others-wait-on',
    {
      en: 'Those who stay are told, and wait for one more',
      es: 'Quienes se quedan reciben el aviso y esperan a uno más',
    },
    async (bench) => {
      const { table } = await bench.host({ players: 3 });
      await (await bench.member()).saysEach(`JOIN ${table.id}`, 'LEAVE', `JOIN ${table.id}`, 'QUIT');
    },
  ),
];
