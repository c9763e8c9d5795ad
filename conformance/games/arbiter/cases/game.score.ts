import { type ArbiterCase, checksAt } from '../bench.js';

const first = checksAt('prelude');

export const gameScore: readonly ArbiterCase[] = [
  first(
    'game.score/from-zero',
    {
      en: 'Each position has a score for each seat, from 0',
      es: 'Cada posición lleva una puntuación por asiento, desde 0',
    },
    async (bench) => (await bench.match()).play(2),
  ),
];
