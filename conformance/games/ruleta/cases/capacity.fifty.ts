import { aside, defineTexts, fail } from '../../../kit/engine.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { gentle } from '../shared/full-server.js';

const check = checksAt('crowd');

const texts = defineTexts('ruleta.capacity.fifty', {
  tooFew: {
    en: 'Only {count|# client was|# clients were} served at once, not {ceiling}.',
    es: 'Solo se atendió a la vez a {count|# cliente|# clientes}, no a {ceiling}.',
  },
  dropped: {
    en: 'An earlier client was no longer served once the others had come in.',
    es: 'Se dejó de atender a un cliente anterior cuando entraron los demás.',
  },
  slowBurst: {
    en: 'Of {count} clients that connected at once, {served} were greeted in time. A larger listen backlog would help.',
    es: 'De {count} clientes que conectaron a la vez, {served} recibieron el saludo a tiempo. Ayudaría una cola de listen mayor.',
  },
});

export const capacityFifty: readonly RuletaCase[] = [
  check(
    'capacity.fifty/one-by-one',
    {
      en: 'As many clients as the ceiling allows are logged in at once',
      es: 'Tantos clientes como permite el máximo tienen a la vez la sesión iniciada',
    },
    async (bench) => {
      const { ceiling } = bench.figures;
      const { served, rejection, eldest } = await bench.watch(gentle);
      if (served < ceiling) bench.restsOn('capacity.release/whole-run');
      if (served < ceiling) fail(texts.tooFew({ count: served, ceiling }), ...(rejection?.answers ?? []));
      if (eldest) fail(texts.dropped(), eldest);
    },
  ),
  checksAt('rough')(
    'capacity.fifty/burst',
    {
      en: 'Clients that connect in the same instant are all served',
      es: 'Se atiende a todos los clientes que conectan en el mismo instante',
    },
    async (bench) => {
      const { served: places } = await bench.recall(gentle);
      if (places < bench.figures.ceiling) aside(findings.needs({ cause: 'capacity.fifty' }));
      const count = Math.floor(bench.figures.ceiling / 2);
      const results = await Promise.allSettled(Array.from({ length: count }, () => bench.guest()));
      const served = results.filter((result) => result.status === 'fulfilled').length;
      if (served < count) bench.warn(texts.slowBurst({ count, served }));
    },
  ),
];
