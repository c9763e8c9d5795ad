import {
  blocked,
  defineTexts,
  fail,
  failConclusively,
  inconclusive,
  type Message,
  scenesBy,
} from '../../../kit/engine.js';
import type { Bench } from '../bench.js';
import { findings } from '../findings.js';
import { gentle } from '../shared/full-server.js';
import { type Replacement, replaceMany, type Started, stampede, startAllAtOnce } from './bursts.js';
import { ClientPool, type Rejection } from './clients.js';
import {
  type LoadCase,
  loadChecksAt,
  needsSound,
  needsToHaveSurvived,
  passWith,
  type RuletaSession,
} from './session.js';

const checkRough = loadChecksAt('rough');

const STAMPEDE_FACTOR = 4;
/** The stampede must fit in the files that a process may open. */
const MOST_TURNED_AWAY = 600;
const MOST_STAMPEDES = 5;
const LEAVERS_AT_ONCE = 10;
const MOST_REPLACEMENTS = 30;
const EXITS: readonly Replacement['exit'][] = ['quit', 'close', 'reset'];
const ANSWERS_SHOWN = 3;

const texts = defineTexts('ruleta.load.capacity', {
  absent: {
    en: '{count} clients were logged in, and only {served} of them were served at the same moment.',
    es: 'Había {count} clientes con la sesión iniciada, y solo se atendió en el mismo momento a {served}.',
  },
  allServed: { en: 'Served at the same moment: {served}.', es: 'Atendidos en el mismo momento: {served}.' },
  tooMany: {
    en: '{served} clients were served at once, and the ceiling is {ceiling}.',
    es: 'Se atendió a la vez a {served} clientes, y el máximo es {ceiling}.',
  },
  leaked: {
    en: '{after}, the server took only {served|# client|# clients}, where at first it took {places}.',
    es: '{after}, el servidor solo admitió a {served|# cliente|# clientes}, cuando al principio admitía a {places}.',
  },
  notFull: {
    en: '{after}, a newcomer could not get in, but not because the server was full.',
    es: '{after}, un cliente nuevo no pudo entrar, pero no porque el servidor estuviera lleno.',
  },
  earlier: { en: 'After the earlier clients had left', es: 'Tras irse los clientes anteriores' },
  quit: { en: 'After several clients sent SALIR at once', es: 'Tras enviar SALIR varios clientes a la vez' },
  close: { en: 'After several connections closed at once', es: 'Tras cerrarse varias conexiones a la vez' },
  reset: {
    en: 'After several connections were reset at once',
    es: 'Tras cortarse de golpe varias conexiones',
  },
  stampede: { en: 'After the stampede', es: 'Tras la estampida' },
  replaced: {
    en: 'Clients that left and were replaced: {count}.',
    es: 'Clientes que se fueron y se sustituyeron: {count}.',
  },
  gotIn: {
    en: 'Of {count} that connected at once, {served} were served.',
    es: 'De {count} que conectaron a la vez, se atendió a {served}.',
  },
});

interface Shortfall {
  readonly after: Message;
  readonly served: number;
  readonly rejection: Rejection;
}

interface Churn {
  readonly replaced: number;
  readonly shortfall?: Shortfall;
  readonly excess?: Started;
}

/** The places that the server had at first, and how it said that they were all taken. */
async function firstCapacity(bench: Bench): Promise<{ places: number; full: Rejection }> {
  const { served, rejection } = await bench.recall(gentle);
  if (rejection && served > 0) return { places: served, full: rejection };
  return blocked(['capacity.ceiling', 'capacity.fifty'], findings.needs({ cause: 'capacity.ceiling' }));
}

async function refill(pool: ClientPool, places: number, after: Message): Promise<Shortfall | undefined> {
  const rejection = await pool.refill(places);
  return rejection && { after, served: pool.served.length, rejection };
}

async function fillAgain(bench: Bench, pool: ClientPool, after: Message): Promise<Shortfall | undefined> {
  const { places } = await firstCapacity(bench);
  await pool.fill(places - bench.remote.placesParked, 0);
  return refill(pool, places, after);
}

/** Only the refusal that a full server gave shows a lost place. Another may be a full table of accounts. */
async function mustNotLeak(bench: Bench, shortfall: Shortfall | undefined): Promise<void> {
  if (!shortfall) return;
  const { after, served, rejection } = shortfall;
  const { places, full } = await firstCapacity(bench);
  const wordsOf = ({ answers }: Rejection): string | undefined => answers.at(-1)?.skeleton;
  if (rejection.how !== full.how || (full.how === 'refused-login' && wordsOf(rejection) !== wordsOf(full)))
    inconclusive(texts.notFull({ after }), ...rejection.answers);
  (full.how === 'unanswered' ? fail : failConclusively)(
    texts.leaked({ after, served, places }),
    ...rejection.answers,
  );
}

function mustFit(bench: Bench, started: Started | undefined): void {
  const { ceiling } = bench.figures;
  if (started && started.served.length > ceiling)
    failConclusively(
      texts.tooMany({ served: started.served.length, ceiling }),
      ...started.served.slice(-ANSWERS_SHOWN),
    );
}

const churn = scenesBy<Bench, RuletaSession, Churn>((session) => async (bench) => {
  const { places, full } = await firstCapacity(bench);
  const { playsSolo } = bench;
  const pool = new ClientPool(bench);
  const count = Math.min(LEAVERS_AT_ONCE, places);
  let shortfall = await fillAgain(bench, pool, texts.earlier());
  let replacements = 0;
  const endsAt = session.endOf('churn');
  while (!shortfall && pool.served.length <= places && replacements < MOST_REPLACEMENTS) {
    if (replacements >= EXITS.length && performance.now() > endsAt) break;
    const exit = EXITS[replacements++ % EXITS.length] ?? 'quit';
    await replaceMany(pool, { exit, count, playsSolo, withExtras: full.how !== 'unanswered' });
    shortfall = await refill(pool, places, texts[exit]());
  }
  const excess =
    pool.served.length > places ? await startAllAtOnce(bench, pool.served, playsSolo) : undefined;
  return { replaced: replacements * count, ...(shortfall && { shortfall }), ...(excess && { excess }) };
});

function stampedeSize({ figures: { ceiling } }: Bench): number {
  return Math.min(STAMPEDE_FACTOR * ceiling, ceiling + MOST_TURNED_AWAY);
}

/** Where the ceiling is past the few extra clients that the gentle case tries, this finds it. */
async function findTheCeiling(bench: Bench, session: RuletaSession): Promise<void> {
  const pool = new ClientPool(bench);
  await pool.fill(bench.figures.ceiling, stampedeSize(bench) - bench.figures.ceiling);
  session.ceiling = { served: pool.served.length, reached: pool.rejection !== undefined };
  const { served } = pool;
  const { ceiling } = bench.figures;
  if (served.length <= ceiling) blocked(['capacity.release'], findings.needs({ cause: 'capacity.release' }));
  failConclusively(texts.tooMany({ served: served.length, ceiling }), ...(served.at(-1)?.history ?? []));
}

export const capacityLoadCases: readonly LoadCase[] = [
  loadChecksAt('crowd')(
    'capacity.fifty/all-at-once',
    {
      en: 'With the server full, every client is served at the same moment',
      es: 'Con el servidor lleno, se atiende a todos los clientes en el mismo momento',
    },
    async (bench, session) => {
      const capacity = await bench.recall(gentle);
      session.ceiling = { served: capacity.served, reached: capacity.rejection !== undefined };
      needsSound(bench, 'capacity.fifty/one-by-one');
      const clients = await session.gather(bench, bench.figures.ceiling);
      const { served, absent } = await startAllAtOnce(bench, clients, bench.playsSolo);
      if (served.length < clients.length)
        fail(
          texts.absent({ count: clients.length, served: served.length }),
          ...absent.slice(0, ANSWERS_SHOWN),
        );
      if (served.length < bench.figures.ceiling)
        blocked(['capacity.release'], findings.needs({ cause: 'capacity.release' }));
      passWith(bench, texts.allServed({ served: served.length }));
    },
  ),
  checkRough(
    'capacity.release/churn',
    {
      en: 'No place is lost while clients keep leaving by SALIR, by closing and by reset',
      es: 'No se pierde ninguna plaza mientras los clientes se van con SALIR, cerrando o cortando la conexión',
    },
    async (bench, session) => {
      needsSound(bench, 'capacity.release');
      const { shortfall, replaced } = await bench.watch(churn(session));
      await mustNotLeak(bench, shortfall);
      passWith(bench, texts.replaced({ count: replaced }));
    },
  ),
  checkRough(
    'capacity.ceiling/churn',
    {
      en: 'The ceiling holds while newcomers rush for the places of those who leave',
      es: 'El máximo se mantiene mientras los nuevos se disputan las plazas de los que se van',
    },
    async (bench, session) => {
      needsSound(bench, 'capacity.ceiling', 'capacity.release');
      needsToHaveSurvived(bench, 'capacity.release/churn');
      const { excess, shortfall } = await bench.watch(churn(session));
      mustFit(bench, excess);
      if (shortfall) inconclusive(texts.notFull({ after: shortfall.after }));
    },
  ),
  checkRough(
    'capacity.ceiling/stampede',
    {
      en: 'The ceiling holds when four times as many clients connect at once',
      es: 'El máximo se mantiene cuando conecta a la vez el cuádruple de clientes',
    },
    async (bench, session) => {
      const { served: places, rejection } = await bench.recall(gentle);
      if (!rejection) return findTheCeiling(bench, session);
      needsSound(bench, 'capacity.ceiling/one-more', 'capacity.release');
      const count = stampedeSize(bench);
      const endsAt = session.endOf('stampede');
      let served = 0;
      // Each stampede crosses the ceiling once, and so has one chance at a race in the count.
      for (
        let bursts = 0;
        bursts === 0 || (bursts < MOST_STAMPEDES && performance.now() < endsAt);
        bursts++
      ) {
        const started = await startAllAtOnce(bench, await stampede(bench, count), bench.playsSolo);
        mustFit(bench, started);
        served = Math.max(served, started.served.length);
        await bench.leave();
        bench.clients.length = 0;
      }
      const outcome = texts.gotIn({ count, served });
      if (served + bench.remote.placesParked < places) bench.warn(outcome);
      passWith(bench, outcome);
    },
  ),
  checkRough(
    'capacity.release/after-a-stampede',
    {
      en: 'After a stampede the server has all its places again',
      es: 'Tras una estampida el servidor recupera todas sus plazas',
    },
    async (bench) => {
      needsSound(bench, 'capacity.release');
      needsToHaveSurvived(bench, 'capacity.ceiling/stampede');
      // A rerun may be on a server that has been restarted since.
      if (bench.careful) await stampede(bench, stampedeSize(bench)).then(() => bench.leave());
      await mustNotLeak(bench, await fillAgain(bench, new ClientPool(bench), texts.stampede()));
    },
  ),
];
