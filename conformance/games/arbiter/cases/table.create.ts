import { type ArbiterCase, checksAt, tableOf } from '../bench.js';

const first = checksAt('prelude');

export const tableCreate: readonly ArbiterCase[] = [
  first(
    'table.create/seats-its-creator',
    {
      en: 'CREATE seats its sender in seat 0, and an unknown game is refused',
      es: 'CREATE sienta a quien lo envía en el asiento 0, y un juego desconocido se rechaza',
    },
    async (bench) => (await bench.member()).saysEach('CREATE nosuchgame', `CREATE ${bench.game.name}`),
  ),
  checksAt('sharing')(
    'table.create/new-number',
    { en: 'A table’s number is never given to another', es: 'El número de una mesa nunca se da a otra' },
    async (bench) => {
      const [ana, leo] = [await bench.host(), await bench.host()];
      await ana.saysEach('LEAVE', bench.create());
      await leo.saysEach('LEAVE', `JOIN ${tableOf(ana).id}`, 'LEAVE', bench.create());
    },
  ),
];
