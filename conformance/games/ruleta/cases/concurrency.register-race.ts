import { defineTexts, NotApplicable } from '../../../kit/engine.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { mustGiveNameToOne, mustNeverGiveNameTwice } from '../load/races.js';

/** Fewer than the smallest ceiling that servers have of their own. */
const RACERS = 8;
const FEW_RACES = 4;
/** The window between a check and a store is microseconds wide, and about one race in a hundred falls in it. */
const MANY_RACES = { most: 400, forMs: 1500 };

const texts = defineTexts('ruleta.register-race', {
  needsLaunch: {
    en: 'It registers hundreds of accounts, which kills some servers, so it is run only with --launch. The teacher’s grade includes it.',
    es: 'Registra cientos de cuentas, lo que tumba a algunos servidores, así que solo se ejecuta con --launch. La nota del docente lo incluye.',
  },
});

export const concurrencyRegisterRace: readonly RuletaCase[] = [
  checksAt('races')(
    'concurrency.register-race/one-name',
    {
      en: 'Of several clients that register one name at once, exactly one gets it',
      es: 'De varios clientes que registran a la vez un nombre, solo uno lo consigue',
    },
    async (bench) => {
      for (let race = 0; race < FEW_RACES; race++)
        await mustGiveNameToOne(bench, Math.min(RACERS, bench.figures.ceiling));
    },
  ),
  checksAt('rough')(
    'concurrency.register-race/many-times',
    {
      en: 'In hundreds of such races, no name is ever given twice',
      es: 'En cientos de esas carreras, nunca se da dos veces el mismo nombre',
    },
    async (bench) => {
      // So many accounts overflow some servers' arrays.
      if (!bench.run.monitor.canRestart) throw new NotApplicable(texts.needsLaunch());
      await mustNeverGiveNameTwice(bench, Math.min(RACERS, bench.figures.ceiling), MANY_RACES);
    },
  ),
];
