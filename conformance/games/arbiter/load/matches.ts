import { setTimeout as sleep } from 'node:timers/promises';
import { Meter } from '../../../../load/meter.js';
import { Schedule } from '../../../../load/schedule.js';
import { LEAST_CLIENTS } from '../../../../protocol/arbiter/figures.js';
import { seededRandom } from '../../../../protocol/random.js';
import type { WireEvent } from '../../../../protocol/transcript.js';
import { defineTexts, type Message } from '../../../../text/messages.js';
import { blocked, type Evidence, fail, failBecause } from '../../../engine/case.js';
import type { Bench } from '../bench.js';
import { freshName } from '../referee.js';
import { Crowd } from './clients.js';
import { type LoadCase, type LoadSession, loadCheck } from './session.js';
import { BotTable, Mishap, type Shift } from './table-bot.js';

const PLAYERS = 2;
const NUISANCES = 3;
/** One table plays alone first, for a whole match or this long. */
const REHEARSAL_MS = 2000;

const texts = defineTexts('arbiter.load', {
  served: { en: 'Clients served at once: {served}.', es: 'Clientes atendidos a la vez: {served}.' },
  dropped: {
    en: 'Of {served} clients that had taken a name, {lost} were no longer served.',
    es: 'De {served} clientes que ya tenían nombre, se dejó de atender a {lost}.',
  },
  played: {
    en: 'Tables: {tables}. Moves: {moves}. Matches finished: {games}.',
    es: 'Mesas: {tables}. Jugadas: {moves}. Partidas terminadas: {games}.',
  },
  silent: {
    en: 'After “{command}”, a reply or a position never came.',
    es: 'Tras «{command}» no llegó una respuesta o una posición.',
  },
  closed: {
    en: 'After “{command}”, the server closed a connection.',
    es: 'Tras «{command}» el servidor cerró una conexión.',
  },
  refused: { en: '“{command}” was refused.', es: 'Se rechazó «{command}».' },
  astray: {
    en: 'After “{command}”, the players of one table were not all told the turn that they had played.',
    es: 'Tras «{command}» no se contó a todos los jugadores de una mesa el turno que habían jugado.',
  },
  blockingWrite: {
    en: 'Writing to a client that does not read blocks: give each client its own queue, and never write or read while holding a shared lock.',
    es: 'Escribir a un cliente que no lee bloquea: da a cada cliente su propia cola y no escribas ni leas con un cerrojo compartido tomado.',
  },
  evenAlone: {
    en: 'Even one table alone cannot play. {mishap}',
    es: 'Ni una sola mesa consigue jugar. {mishap}',
  },
});

async function withCrowd<T>({ run, session }: Bench, use: (crowd: Crowd) => Promise<T>): Promise<T> {
  const crowd = new Crowd({ target: run.target, timeoutMs: run.setup.timeoutMs }, freshName);
  return use(crowd).finally(async () => {
    await crowd.leave();
    // A server may free a place a moment after it closes the socket.
    await sleep(session.quirks.briefMs);
  });
}

/** The crowd keeps no transcript, so the bytes that prove something are added to the case's. */
function kept(bench: Bench, events: readonly WireEvent[] = []): Evidence {
  bench.log.push(...events);
  return { events };
}

function told({ kind, command }: Mishap): Message {
  return texts[kind]({ command });
}

async function mishapOf(play: Promise<void>): Promise<Mishap | undefined> {
  try {
    return void (await play);
  } catch (error) {
    if (error instanceof Mishap) return error;
    throw error;
  }
}

function tablesOf(bench: Bench, { served }: Crowd): BotTable[] {
  return Array.from({ length: Math.floor(served.length / PLAYERS) }, (_, at) => {
    const players = served.slice(at * PLAYERS, (at + 1) * PLAYERS);
    return new BotTable(players, bench.create(), seededRandom(`${bench.run.setup.seed}:${at}`));
  });
}

/** What goes wrong with no load at all is some other clause's fault. */
async function rehearse(bench: Bench, table: BotTable): Promise<void> {
  const meter = new Meter(PLAYERS);
  const deadline = performance.now() + REHEARSAL_MS;
  const shift: Shift = {
    meter,
    get endsAt() {
      return meter.counts.games > 0 ? 0 : deadline;
    },
  };
  const mishap = await mishapOf(table.play(shift));
  if (mishap)
    blocked([...bench.run.failed], texts.evenAlone({ mishap: told(mishap) }), kept(bench, mishap.events));
}

function playMatches(
  bench: Bench,
  session: LoadSession,
  scenario: 'matches' | 'nuisances',
): Promise<Message> {
  return withCrowd(bench, async (crowd) => {
    await crowd.fill(PLAYERS * session.tables(PLAYERS, scenario === 'nuisances' ? NUISANCES : 0));
    const tables = tablesOf(bench, crowd);
    if (!tables[0])
      blocked(['capacity.fifty', ...bench.run.failed], texts.served({ served: crowd.served.length }));
    await rehearse(bench, tables[0]);
    if (scenario === 'nuisances') await crowd.addNuisances();

    const { rate } = session.plan;
    const movesATurn = bench.game.start(bench.game.brief).turn.length;
    const everyMs = rate && (1000 * tables.length * movesATurn) / rate;
    const mishaps = await session.stretches.measure(scenario, PLAYERS * tables.length, (meter) => {
      const [start, endsAt] = [performance.now(), session.endOf(scenario)];
      const scheduleOf = (at: number): Schedule | undefined =>
        everyMs ? new Schedule(start + (at * everyMs) / tables.length, everyMs) : undefined;
      return Promise.all(
        tables.map((table, at) => mishapOf(table.play({ meter, endsAt, schedule: scheduleOf(at) }))),
      );
    });
    const mishap = mishaps.find((each) => each !== undefined);
    if (!mishap) {
      const { moves = 0, games = 0 } = session.stretches.measured(scenario) ?? {};
      return texts.played({ tables: tables.length, moves, games });
    }
    const known = [...bench.run.failed].filter((id) => id.startsWith('concurrency.') && id.includes('/'));
    if (known.length > 0) blocked(known, told(mishap), kept(bench, mishap.events));
    if (scenario === 'nuisances')
      failBecause(texts.blockingWrite(), told(mishap), kept(bench, mishap.events));
    return fail(told(mishap), kept(bench, mishap.events));
  });
}

export const matchCases: readonly LoadCase[] = [
  loadCheck(
    'crowd',
    'capacity.fifty/all-the-bots',
    {
      en: 'All the bots, or at least 50, are served at once',
      es: 'Se atiende a la vez a todos los bots, o al menos a 50',
    },
    (bench, session) =>
      withCrowd(bench, async (crowd) => {
        await crowd.fill(session.plan.bots, session.namings);
        const served = crowd.served.length;
        if (served === 0)
          blocked([...bench.run.failed], texts.served({ served }), kept(bench, crowd.rejection));
        session.ceiling = { served, reached: crowd.rejection !== undefined };
        if (served < Math.min(session.plan.bots, LEAST_CLIENTS))
          fail(texts.served({ served }), kept(bench, crowd.rejection));
        const answers = await Promise.all(
          crowd.served.map((client) => client.ask(bench.session.quirks.barrier)),
        );
        const lost = answers.filter(({ reply }) => !reply);
        if (lost.length > 0) fail(texts.dropped({ served, lost: lost.length }), kept(bench, lost[0]?.events));
        return texts.served({ served });
      }),
  ),
  loadCheck(
    'sharing',
    'concurrency.independent/all-the-bots',
    {
      en: 'With all the bots playing, every legal move is accepted and told alike to its table',
      es: 'Con todos los bots jugando, cada jugada legal se acepta y se cuenta por igual a su mesa',
    },
    (bench, session) => playMatches(bench, session, 'matches'),
  ),
  loadCheck(
    'rough',
    'concurrency.independent/beside-nuisances',
    {
      en: 'They play on beside a client that idles, one that stops in mid-line and one that never reads',
      es: 'Siguen jugando junto a un cliente callado, otro que deja una línea a medias y otro que nunca lee',
    },
    (bench, session) => playMatches(bench, session, 'nuisances'),
  ),
];
