import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import { defineTexts, type Text } from '../../../../text/messages.js';
import { aside, blocked, fail, failConclusively } from '../../../engine/case.js';
import { type Bench, checksAt, type RuletaCase, type RuletaScene } from '../bench.js';
import { findings } from '../findings.js';
import { Crowd, type Exit, leaveBy, type Rejection } from '../load/clients.js';

const check = checksAt('crowd');
const checkRough = checksAt('rough');

const texts = defineTexts('ruleta.capacity', {
  tooFew: {
    en: 'Only {count} clients were served at once, not {ceiling}.',
    es: 'Solo se atendió a la vez a {count} clientes, no a {ceiling}.',
  },
  dropped: {
    en: 'An earlier client was no longer served once the others had come in.',
    es: 'Se dejó de atender a un cliente anterior cuando entraron los demás.',
  },
  tooMany: {
    en: 'Client number {count} logged in and played.',
    es: 'El cliente número {count} entró y pudo jugar.',
  },
  notFreed: {
    en: 'A client left a full server, and the next one did not get its place.',
    es: 'Un cliente dejó el servidor lleno, y el siguiente no obtuvo su plaza.',
  },
  overFreed: {
    en: 'One client left a full server, and two got in.',
    es: 'Un cliente dejó el servidor lleno, y entraron dos.',
  },
  slowBurst: {
    en: 'Of {count} clients that connected at once, {served} were greeted in time. A larger listen backlog would help.',
    es: 'De {count} clientes que conectaron a la vez, {served} recibieron el saludo a tiempo. Ayudaría una cola de listen mayor.',
  },
});

type WayOut = Exit | 'quit-while-waiting';

interface FullHouse {
  readonly served: number;
  readonly rejection: Rejection | undefined;
  /** The answer with which the first client was denied a game once all the others were in. */
  readonly eldest: Answer | undefined;
  /** The first client past the ceiling. */
  readonly extra: Client | undefined;
  /** For each way out that was tried, what became of the next client. */
  readonly successors: ReadonlyMap<WayOut, Rejection | undefined>;
  /** One more who got in after all the comings and goings. */
  readonly intruder: Client | undefined;
}

async function startAndGiveUp(bench: Bench, client: Client): Promise<Answer | undefined> {
  const game = await orSetback(bench.soloGame(client));
  if (game instanceof Setback) return game.answers[0];
  if (bench.remote.can('solo.solve')) await game.giveUp();
  return undefined;
}

/** Where a waiting player cannot leave, one who tries would spoil every later table. */
function fullHouse(exits: readonly WayOut[]): RuletaScene<FullHouse> {
  return async (bench) => {
    const crowd = new Crowd(bench);
    const { placesParked } = bench.remote;
    const places = bench.figures.ceiling - placesParked;
    await crowd.fill(places);
    const { rejection, served } = crowd;
    const [first] = served;
    const seen = { served: served.length + placesParked, rejection, extra: served[places] };
    const eldest = first && bench.playsSolo ? await startAndGiveUp(bench, first) : undefined;

    const successors = new Map<WayOut, Rejection | undefined>();
    for (const exit of rejection ? exits : []) {
      const client = served.at(-1);
      if (!client) continue;
      const leave = async (): Promise<void> => {
        if (exit !== 'quit-while-waiting') return leaveBy(exit, client, bench.playsSolo);
        await bench.seating.join(client);
        await client.leave();
      };
      successors.set(exit, await crowd.replace(client, leave));
    }
    const silent = rejection?.how === 'unanswered';
    const gotIn = !!rejection && !silent && (await crowd.admit()) === undefined;
    return { ...seen, eldest, successors, intruder: gotIn ? served.at(-1) : undefined };
  };
}

export const gentle = fullHouse(['quit', 'quit-in-a-game']);
/** Apart, since it kills some servers and spoils the queue of others. */
const fromTheQueue = fullHouse(['quit-while-waiting']);
const rough = fullHouse(['close', 'close-in-a-game', 'reset']);

function releaseCase(exit: WayOut, expected: Text): RuletaCase {
  const isGentle = exit === 'quit' || exit === 'quit-in-a-game';
  return (isGentle ? check : checkRough)(`capacity.release/${exit}`, expected, async (bench) => {
    const isWaiting = exit === 'quit-while-waiting';
    if (isWaiting) bench.requires('queue');
    if (isWaiting) bench.restsOn('quit.anytime/waiting');
    if (exit === 'quit-in-a-game') bench.restsOn('quit.anytime/solo');
    if (exit.endsWith('in-a-game')) bench.requires('solo');
    const { successors, rejection: full } = await bench.watch(
      isGentle ? gentle : isWaiting ? fromTheQueue : rough,
    );
    if (!successors.has(exit)) aside(findings.needs({ cause: 'capacity.ceiling' }));
    const rejection = successors.get(exit);
    // A newcomer who is let in, where a full server turns it away, has its place whatever becomes of its login.
    const wasLetIn = rejection?.how === 'refused-login' && full?.how !== 'refused-login';
    if (rejection && !wasLetIn) fail(texts.notFreed(), ...rejection.answers);
  });
}

export const capacityCases: readonly RuletaCase[] = [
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
  check(
    'capacity.ceiling/one-more',
    { en: 'One client more than the ceiling cannot play', es: 'Un cliente más que el máximo no puede jugar' },
    async (bench) => {
      const { served, rejection, extra } = await bench.watch(gentle);
      // It was turned away, and may have played only because playing needs no login.
      if (extra?.history.some(({ soundsFull }) => soundsFull)) bench.restsOn('login.required');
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
  releaseCase('quit', { en: 'SALIR frees a place', es: 'SALIR libera una plaza' }),
  releaseCase('quit-in-a-game', {
    en: 'SALIR in the middle of a game frees a place',
    es: 'SALIR en mitad de una partida libera una plaza',
  }),
];

export const roughCapacityCases: readonly RuletaCase[] = [
  releaseCase('quit-while-waiting', {
    en: 'SALIR while waiting for a table frees a place',
    es: 'SALIR mientras se espera mesa libera una plaza',
  }),
  releaseCase('close', {
    en: 'A connection closed with no SALIR frees a place',
    es: 'Una conexión cerrada sin SALIR libera una plaza',
  }),
  releaseCase('close-in-a-game', {
    en: 'A connection closed in the middle of a game frees a place',
    es: 'Una conexión cerrada en mitad de una partida libera una plaza',
  }),
  releaseCase('reset', {
    en: 'A connection that is reset frees a place',
    es: 'Una conexión cortada de golpe libera una plaza',
  }),
  checkRough(
    'capacity.fifty/burst',
    {
      en: 'Clients that connect in the same instant are all served',
      es: 'Se atiende a todos los clientes que conectan en el mismo instante',
    },
    async (bench) => {
      const { served: places } = await bench.recall(gentle);
      if (places < bench.figures.ceiling)
        blocked(['capacity.fifty/one-by-one'], findings.needs({ cause: 'capacity.fifty' }));
      const count = Math.floor(bench.figures.ceiling / 2);
      const results = await Promise.allSettled(Array.from({ length: count }, () => bench.guest()));
      const served = results.filter((result) => result.status === 'fulfilled').length;
      if (served < count) bench.warn(texts.slowBurst({ count, served }));
    },
  ),
];
