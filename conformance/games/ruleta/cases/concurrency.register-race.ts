import { checksAt, type RuletaCase } from '../bench.js';
import { mustGiveNameToOne } from '../load/races.js';

const check = checksAt('races');

/** Fewer than the smallest ceiling that servers have of their own. */
const RACERS = 8;
/** Each leaves an account behind, and servers keep those in small arrays. */
const RACES = { least: 4, most: 30, forMs: 600 };

export const concurrencyRegisterRace: readonly RuletaCase[] = [
  check(
    'concurrency.register-race/one-name',
    {
      en: 'Of several clients that register one name at once, exactly one gets it',
      es: 'De varios clientes que registran a la vez un nombre, solo uno lo consigue',
    },
    async (bench) => {
      const deadline = performance.now() + RACES.forMs;
      const isEnough = (races: number): boolean =>
        races >= RACES.most || (races >= RACES.least && performance.now() > deadline);
      await mustGiveNameToOne(bench, Math.min(RACERS, bench.figures.ceiling), isEnough);
    },
  ),
];
