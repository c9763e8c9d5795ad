import { type ArbiterCase, checksAt } from '../bench.js';
import { deal, reveal } from '../shared/memory.js';

const forMemory = checksAt('ordinary', ['memory']);

export const memoryCases: readonly ArbiterCase[] = [
  ...[2, 4, 6, 8].map((size) =>
    forMemory(
      `memory.deck/size-${size}`,
      {
        en: `A board of ${size} has the values 1 to ${size}, ${size} times each`,
        es: `Un tablero de ${size} tiene los valores de 1 a ${size}, ${size} veces cada uno`,
      },
      async (bench) => {
        const { live, memory } = await deal(bench, { size });
        await reveal(live, memory);
      },
    ),
  ),
  forMemory(
    'memory.deck/tiles-keep-their-values',
    {
      en: 'A tile that is opened again has the same value',
      es: 'Una ficha que se vuelve a abrir tiene el mismo valor',
    },
    async (bench) => {
      const { live, memory } = await deal(bench);
      await reveal(live, memory);
      await live.finish();
    },
  ),
  forMemory(
    'memory.pair/scores-and-plays-again',
    {
      en: 'A pair is removed and scores, and its finder plays again',
      es: 'Una pareja se retira y puntúa, y quien la encuentra repite',
    },
    async (bench) => {
      bench.needs('SCORES');
      await (await bench.match()).finish();
    },
  ),
  forMemory(
    'memory.pair/smallest-board',
    { en: 'A board of 2 ends with its second pair', es: 'Un tablero de 2 acaba con su segunda pareja' },
    async (bench) => (await bench.match({ size: 2 })).finish(),
  ),
  forMemory(
    'memory.miss/closes-and-passes',
    {
      en: 'Two different tiles close again, and the turn passes',
      es: 'Dos fichas distintas se vuelven a cerrar y el turno pasa',
    },
    async (bench) => {
      const live = await bench.match();
      for (let turns = 0; turns < 3 && !live.match.isOver; turns++) await live.passTurn();
    },
  ),
];
