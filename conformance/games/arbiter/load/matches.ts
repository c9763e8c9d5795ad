import { setTimeout as sleep } from 'node:timers/promises';
import { LEAST_CLIENTS } from '../../../../protocol/arbiter/figures.js';
import { blocked, defineTexts, fail, failBecause, type Message } from '../../../kit/engine.js';
import { type BotRun, drive, keptIn, Meter } from '../../../kit/load.js';
import { seededRandom } from '../../../kit/wire.js';
import type { Bench } from '../bench.js';
import { freshName } from '../referee.js';
import { ClientPool } from './clients.js';
import { type ArbiterSession, type LoadCase, loadCheck } from './session.js';
import { type Fault, TableBot } from './table-bot.js';

const BAD_CLIENTS = 3;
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
    en: 'Even one table alone cannot play. {fault}',
    es: 'Ni una sola mesa consigue jugar. {fault}',
  },
});

async function withClients<T>({ run, session }: Bench, use: (pool: ClientPool) => Promise<T>): Promise<T> {
  const pool = new ClientPool({ target: run.target, timeoutMs: run.setup.timeoutMs }, freshName);
  return use(pool).finally(async () => {
    await pool.leave();
    // A server may free a place a moment after it closes the socket.
    await sleep(session.quirks.briefMs);
  });
}

function told({ kind, command }: Fault): Message {
  return texts[kind]({ command });
}

function tablesOf(bench: Bench, { served }: ClientPool): TableBot[] {
  return Array.from({ length: Math.floor(served.length / bench.usualPlayers) }, (_, at) => {
    const players = served.slice(at * bench.usualPlayers, (at + 1) * bench.usualPlayers);
    return new TableBot(players, bench.create(), seededRandom(`${bench.run.setup.seed}:${at}`));
  });
}

/** What goes wrong with no load at all is some other clause's fault. */
async function rehearse(bench: Bench, table: TableBot): Promise<void> {
  const move = (run: BotRun): Promise<Fault | undefined> =>
    table.move(run).finally(() => run.meter.counts.games > 0 && run.stop());
  const [fault] = await drive([{ move }], new Meter(bench.usualPlayers), { durationMs: REHEARSAL_MS });
  await table.leave();
  if (fault)
    blocked([...bench.run.failed], texts.evenAlone({ fault: told(fault) }), keptIn(bench.log, fault.events));
}

function playMatches(
  bench: Bench,
  session: ArbiterSession,
  scenario: 'matches' | 'nuisances',
): Promise<Message> {
  return withClients(bench, async (pool) => {
    await pool.fill(
      bench.usualPlayers * session.tables(bench.usualPlayers, scenario === 'nuisances' ? BAD_CLIENTS : 0),
    );
    const tables = tablesOf(bench, pool);
    if (!tables[0])
      blocked(['capacity.fifty', ...bench.run.failed], texts.served({ served: pool.served.length }));
    await rehearse(bench, tables[0]);
    if (scenario === 'nuisances') await pool.addBadClients();

    const { rate, ...pacing } = session.pacing(scenario);
    const movesATurn = bench.game.start(bench.game.brief).turn.length;
    const [fault] = await session.measure(scenario, bench.usualPlayers * tables.length, (meter) =>
      drive(tables, meter, { ...pacing, rate: rate && rate / movesATurn }),
    );
    await Promise.all(tables.map((table) => table.leave()));
    if (!fault) {
      const { moves = 0, games = 0 } = session.measured(scenario) ?? {};
      return texts.played({ tables: tables.length, moves, games });
    }
    const known = [...bench.run.failed].filter((id) => id.startsWith('concurrency.') && id.includes('/'));
    if (known.length > 0) blocked(known, told(fault), keptIn(bench.log, fault.events));
    if (scenario === 'nuisances')
      failBecause(texts.blockingWrite(), told(fault), keptIn(bench.log, fault.events));
    return fail(told(fault), keptIn(bench.log, fault.events));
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
      withClients(bench, async (pool) => {
        await pool.fill(session.plan.bots, session.logins);
        const served = pool.served.length;
        if (served === 0)
          blocked([...bench.run.failed], texts.served({ served }), keptIn(bench.log, pool.rejection));
        session.ceiling = { served, reached: pool.rejection !== undefined };
        if (served < Math.min(session.plan.bots, LEAST_CLIENTS))
          fail(texts.served({ served }), keptIn(bench.log, pool.rejection));
        const answers = await Promise.all(
          pool.served.map((client) => client.ask(bench.session.quirks.barrier)),
        );
        const lost = answers.filter(({ reply }) => !reply);
        if (lost.length > 0)
          fail(texts.dropped({ served, lost: lost.length }), keptIn(bench.log, lost[0]?.events));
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
