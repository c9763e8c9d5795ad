import { type ArbiterCase, checksAt, MANY_SEATS } from '../bench.js';
import { NO_TABLE } from '../model/commands.js';

const first = checksAt('prelude');

export const tableJoin: readonly ArbiterCase[] = [
  first(
    'table.join/second-seat',
    {
      en: 'JOIN takes the next seat at that table, and an unknown table is refused',
      es: 'JOIN toma el siguiente asiento de esa mesa, y una mesa desconocida se rechaza',
    },
    async (bench) => {
      await bench.host();
      const { table } = await bench.host();
      await (await bench.member()).saysEach(`JOIN ${NO_TABLE}`, `JOIN ${table.id}`);
    },
  ),
  checksAt('leaving', MANY_SEATS)(
    'table.join/lowest-free-seat',
    {
      en: 'A seat that was left is the next to be taken',
      es: 'Un asiento que se dejó es el siguiente en ocuparse',
    },
    async (bench) => {
      const ana = await bench.host({ players: 3 }, 'A');
      const { id } = ana.table;
      await (await bench.member()).says(`JOIN ${id}`);
      await ana.says('LEAVE');
      await (await bench.member()).says(`JOIN ${id} A`);
      await ana.says(`JOIN ${id}`);
    },
  ),
];
