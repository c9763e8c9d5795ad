import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { hasOpening } from '../../../../protocol/ruleta/client/client.js';
import { says } from '../../../../protocol/ruleta/meaning.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import { mustAnswer } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { arrival } from '../shared/samples.js';
import { place } from '../states.js';

const check = checksAt('prelude');

const texts = defineTexts('ruleta.group.wait', {
  early: {
    en: 'A game started with too few players.',
    es: 'Empezó una partida con menos jugadores de la cuenta.',
  },
  seatedTwice: {
    en: 'One player who asked again was counted as another.',
    es: 'Un jugador que repitió la petición contó como otro más.',
  },
});

function startedIn(answers: readonly Answer[]): Answer | undefined {
  return answers.find(({ reply }) => hasOpening(reply));
}

export const groupWait: readonly RuletaCase[] = [
  check(
    'group.wait/told-to-wait',
    {
      en: 'Each player before the last is told to wait',
      es: 'A cada jugador anterior al último se le pide esperar',
    },
    async (bench) => {
      for (const answer of (await bench.watch(arrival)).waits) {
        mustAnswer(answer);
        if (!answer.taken && !says(answer.reply, 'waiting')) fail(findings.refused(), answer);
      }
    },
  ),
  check(
    'group.wait/nothing-starts',
    {
      en: 'No game starts while a seat is empty',
      es: 'No empieza ninguna partida mientras falte un jugador',
    },
    async (bench) => {
      const { waits, meanwhile } = await bench.watch(arrival);
      if (!waits.some((answer) => answer.taken || says(answer.reply, 'waiting')))
        bench.restsOn('group.wait/told-to-wait');
      const started = startedIn([...waits, ...meanwhile]);
      if (started) fail(texts.early(), started);
    },
  ),
  checksAt('queue')(
    'group.wait/asking-again',
    {
      en: 'A waiting player who asks again is still one player',
      es: 'Un jugador en espera que repite la petición sigue siendo uno solo',
    },
    async (bench) => {
      bench.requires('table');
      const { tableSize } = bench.remote.habits;
      const others = await bench.seating.members(tableSize - 1);
      const { client } = await place(bench, 'waiting');
      const again = await client.ask(bench.seating.request(client), { kind: 'out-of-place' });
      if (hasOpening(again.reply)) fail(texts.seatedTwice(), again);
      const table = await bench.seating.seat(others, true);
      if (table.seats.length < tableSize) fail(texts.seatedTwice(), again, ...table.starts.values());
    },
  ),
];
