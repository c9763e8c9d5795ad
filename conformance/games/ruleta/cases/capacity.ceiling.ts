import { blocked, defineTexts, fail, failConclusively } from '../../../kit/engine.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { gentle } from '../shared/full-server.js';

const check = checksAt('crowd');

const texts = defineTexts('ruleta.capacity.ceiling', {
  tooMany: {
    en: 'Client number {count} logged in and was served.',
    es: 'El cliente número {count} inició sesión y fue atendido.',
  },
  overFreed: {
    en: 'One client left a full server, and two got in.',
    es: 'Un cliente dejó el servidor lleno, y entraron dos.',
  },
});

export const capacityCeiling: readonly RuletaCase[] = [
  check(
    'capacity.ceiling/one-more',
    {
      en: 'One client more than the ceiling is not served',
      es: 'No se atiende a un cliente más que el máximo',
    },
    async (bench) => {
      const { served, rejection, extra } = await bench.watch(gentle);
      // It was turned away, and may have played only because playing needs no login.
      const login = extra?.history.slice(
        0,
        extra.history.findIndex(({ opening }) => opening),
      );
      if (login?.some(({ sent, soundsFull, closed }) => sent && soundsFull && !closed))
        bench.restsOn('login.required');
      if (served > bench.figures.ceiling)
        failConclusively(
          texts.tooMany({ count: bench.figures.ceiling + 1 }),
          ...(extra?.history.slice(0, 5) ?? []),
        );
      if (rejection) bench.reading('extra-client', rejection.how, ...rejection.answers);
    },
  ),
  check(
    'capacity.ceiling/after-comings-and-goings',
    {
      en: 'The ceiling still holds after clients have left and others have taken their places',
      es: 'El máximo se mantiene después de que unos clientes se vayan y otros ocupen su plaza',
    },
    async (bench) => {
      bench.restsOn('capacity.ceiling/one-more');
      const { rejection, intruder } = await bench.watch(gentle);
      if (!rejection) blocked(['capacity.ceiling/one-more'], findings.needs({ cause: 'capacity.ceiling' }));
      if (intruder) fail(texts.overFreed(), ...intruder.history.slice(0, 5));
    },
  ),
];
