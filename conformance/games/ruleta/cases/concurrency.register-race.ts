import { checksAt, type RuletaCase } from '../bench.js';
import { mustGiveNameToOne } from '../load/races.js';

const check = checksAt('races');

const NAME_RACES = 4;
const NAME_RACERS = 6;

export const concurrencyRegisterRace: readonly RuletaCase[] = [
  check(
    'concurrency.register-race/one-name',
    {
      en: 'Of several clients that register one name at once, exactly one gets it',
      es: 'De varios clientes que registran a la vez un nombre, solo uno lo consigue',
    },
    async (bench) => {
      for (let race = 0; race < NAME_RACES; race++)
        await mustGiveNameToOne(bench, Math.min(NAME_RACERS, bench.figures.ceiling));
    },
  ),
];
