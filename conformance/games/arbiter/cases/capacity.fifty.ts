import { setTimeout as sleep } from 'node:timers/promises';
import { LEAST_CLIENTS } from '../../../../protocol/arbiter/figures.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import { type ArbiterCase, checksAt } from '../bench.js';
import { crowd, SETTLING_MS } from '../shared/crowd.js';

const texts = defineTexts('arbiter.capacity.fifty', {
  unserved: {
    en: 'With {count|# client|# clients} connected, the next was not served.',
    es: 'Con {count|# cliente conectado|# clientes conectados}, el siguiente no fue atendido.',
  },
});

export const capacityFifty: readonly ArbiterCase[] = [
  checksAt('crowd')(
    'capacity.fifty/all-served',
    { en: '50 clients are served at once', es: 'Se atiende a 50 clientes a la vez' },
    async (bench) => {
      for (const isLastTry of [false, true]) {
        const { served, next } = await crowd(bench, LEAST_CLIENTS);
        if (served === LEAST_CLIENTS) return;
        if (isLastTry) fail(texts.unserved({ count: served }), next?.reader.inbox ?? { events: [] });
        await bench.startOver();
        await sleep(SETTLING_MS);
      }
    },
  ),
];
