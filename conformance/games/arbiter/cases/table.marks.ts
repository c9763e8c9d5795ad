import { type ArbiterCase, checksAt } from '../bench.js';

const check = checksAt('ordinary');
const odd = checksAt('odd');

export const tableMarks: readonly ArbiterCase[] = [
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
];
