import { checksAt, type RuletaCase } from '../bench.js';
import { mustSeatApart } from '../load/races.js';

const check = checksAt('sharing');

const RACING_TABLES = 3;

export const concurrencyMatchmaking: readonly RuletaCase[] = [
  check(
    'concurrency.matchmaking/all-at-once',
    {
      en: 'Players who ask for a table in the same instant end in full, separate tables',
      es: 'Quienes piden mesa en el mismo instante acaban en mesas completas y separadas',
    },
    (bench) => mustSeatApart(bench, bench.figures.ceiling, RACING_TABLES),
  ),
];
