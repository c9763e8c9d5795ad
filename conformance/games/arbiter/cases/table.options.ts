import { type ArbiterCase, checksAt } from '../bench.js';

const first = checksAt('prelude');
const odd = checksAt('odd');

export const tableOptions: readonly ArbiterCase[] = [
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
];
