import { type ArbiterCase, checksAt, tableOf } from '../bench.js';
import { NO_TABLE } from '../model/commands.js';

const first = checksAt('prelude');
const check = checksAt('ordinary');
const odd = checksAt('odd');

export const seatingCases: readonly ArbiterCase[] = [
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
  first(
    'table.options/applied',
    {
      en: 'A table has the options that it is given, in any order, and the next has the defaults',
      es: 'Una mesa tiene las opciones que se le dan, en cualquier orden, y la siguiente tiene las de por defecto',
    },
    async (bench) => {
      const { name, ranges } = bench.game;
      for (const end of ['most', 'least'] as const) {
        const words = Object.entries(ranges).map(([key, range]) => `${key}=${range[end]}`);
        await (await bench.member()).says(
          `CREATE ${name} ${(end === 'most' ? words : words.reverse()).join(' ')}`,
        );
      }
      await (await bench.member()).says(`CREATE ${name}`);
    },
  ),
  odd(
    'table.options/out-of-range',
    {
      en: 'A value just outside an option’s range is refused',
      es: 'Un valor justo fuera del rango de una opción se rechaza',
    },
    async (bench) => {
      const { name, ranges } = bench.game;
      const words = Object.entries(ranges).flatMap(([key, { least, most, step = 1 }]) =>
        [least - step, most + step, ...(step > 1 ? [least + 1] : [])].map((value) => `${key}=${value}`),
      );
      await (await bench.member()).saysEach(
        ...words.map((word) => `CREATE ${name} ${word}`),
        `CREATE ${name} clock=900`,
      );
    },
  ),
  odd(
    'table.options/malformed',
    {
      en: 'An unknown, repeated or malformed option is refused',
      es: 'Una opción desconocida, repetida o mal formada se rechaza',
    },
    async (bench) => {
      const words = [
        'nosuchoption=1',
        'clock=900 clock=900',
        'clock=soon',
        'clock=',
        'clock=90x',
        'clock=4294967396',
        'clock=900',
      ];
      await (await bench.member()).saysEach(...words.map((word) => `CREATE ${bench.game.name} ${word}`));
    },
  ),
  odd(
    'table.marks/chosen',
    {
      en: 'A player gets the mark that they ask for, unless it is taken at that table',
      es: 'Un jugador recibe el símbolo que pide, salvo que esté tomado en esa mesa',
    },
    async (bench) => {
      await bench.host({}, '#');
      const { table } = await bench.host({ clock: 900 }, '#');
      await (await bench.member()).saysEach(`JOIN ${table.id} #`, `JOIN ${table.id} 7`);
    },
  ),
  check(
    'table.marks/given',
    {
      en: 'The mark that the server chooses is not the other player’s',
      es: 'El símbolo que elige el servidor no es el del otro jugador',
    },
    async (bench) => {
      const { players } = await bench.match();
      for (const { mark } of players.filter((player) => /^[!-~]$/.test(player.mark))) {
        const { table } = await bench.host({}, mark);
        await (await bench.member()).says(`JOIN ${table.id}`);
      }
    },
  ),
  odd(
    'table.marks/malformed',
    {
      en: 'A mark is one ASCII character other than . and =',
      es: 'Un símbolo es un carácter ASCII distinto de . y =',
    },
    async (bench) => {
      const { table } = await bench.host({}, 'A');
      const marks = ['.', '=', 'XY', 'ñ'];
      const lines = marks.flatMap((mark) => [
        `CREATE ${bench.game.name} ${mark}`,
        `JOIN ${table.id} ${mark}`,
      ]);
      await (await bench.member()).saysEach(...lines, `JOIN ${table.id} ~`);
    },
  ),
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
  checksAt('leaving', ['memory', 'morpion'])(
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
