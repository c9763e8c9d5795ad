import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import { blocked, defineTexts, inconclusive, NotApplicable, scenesBy } from '../../../kit/engine.js';
import type { Bench } from '../bench.js';
import type { CaseId } from '../clauses.js';
import { setbacks } from '../findings.js';
import { failFor, lockTexts, tableProfile } from './lock-checks.js';
import { proofOf, provingRounds } from './proof.js';
import { type Dispute, RehearsalReferee, SerialReferee } from './referee.js';
import type { TableRules } from './serial-order.js';
import {
  kept,
  type LoadCase,
  loadChecksAt,
  needsSound,
  needsToHaveSurvived,
  passWith,
  type RuletaSession,
} from './session.js';
import { TableBots } from './tables/table-bot.js';

const check = loadChecksAt('sharing');

/** A rerun leaves the server time to answer. */
const CAREFUL_TABLES = 4;
const TURN_LOCK: CaseId = 'concurrency.turn-lock/many-tables';
const ISOLATION: CaseId = 'concurrency.isolation/many-tables';

const texts = defineTexts('ruleta.load.tables', {
  explained: {
    en: 'Contended rounds, all explained: {rounds}. Tables at once: {tables}.',
    es: 'Rondas disputadas, todas explicadas: {rounds}. Mesas a la vez: {tables}.',
  },
  apart: { en: 'Tables at once: {tables}.', es: 'Mesas a la vez: {tables}.' },
  stoppedEarly: {
    en: 'The tables stopped early. {cause} Contended rounds explained until then: {rounds}.',
    es: 'Las mesas se detuvieron antes de tiempo. {cause} Rondas disputadas explicadas hasta entonces: {rounds}.',
  },
  noRounds: {
    en: 'No contended round was checked. {cause}',
    es: 'No se comprobó ninguna ronda disputada. {cause}',
  },
  unsound: {
    en: 'The games break the rules even with one move at a time: run conformance first.',
    es: 'Las partidas incumplen las reglas incluso jugando de uno en uno: ejecuta antes conformance.',
  },
  oneTable: {
    en: 'Only one table played. It needs {count} bots, and a server that can hold their games at once.',
    es: 'Solo jugó una mesa. Hacen falta {count} bots y un servidor que lleve sus partidas a la vez.',
  },
  tooFewBots: { en: 'It needs at least {count} bots.', es: 'Hacen falta al menos {count} bots.' },
});

interface Fallbacks {
  readonly newPlayers: boolean;
  readonly oneTable: boolean;
}

interface Played {
  readonly tables: number;
  /** The rehearsal's, where that did not go well. */
  readonly referee: SerialReferee;
  readonly setback: Setback | undefined;
}

function tablesFor(bench: Bench, session: RuletaSession): number {
  const { tableSize } = bench.remote.habits;
  const tables = Math.floor(session.bots(bench) / tableSize);
  if (tables === 0) inconclusive(texts.tooFewBots({ count: tableSize }));
  // Tables that mix would be charged here again.
  if (bench.run.failed.has('concurrency.isolation/two-tables')) return 1;
  const most = bench.careful ? CAREFUL_TABLES : Math.max(2, Math.floor(session.burst(bench) / tableSize));
  return Math.min(tables, most);
}

async function playTables(
  bench: Bench,
  session: RuletaSession,
  { newPlayers, oneTable }: Fallbacks,
): Promise<Played> {
  const { seed, signal } = bench.run;
  const { tableSize } = bench.remote.habits;
  const { wording, rules } = await tableProfile(bench);
  const players = await session.gather(bench, (oneTable ? 1 : tablesFor(bench, session)) * tableSize);
  const withLeaving =
    tableSize > 2 && !bench.run.failed.has('group.leave') && !bench.run.failed.has('quit.anytime');
  const tableBots = new TableBots(bench, players, { wording, seed, signal, withLeaving, newPlayers });
  const { tables } = tableBots;

  const rehearsal = new RehearsalReferee({ ...rules, checksPanels: true, checksScores: true });
  await tableBots.rehearse(rehearsal);
  if (rehearsal.dispute || tableBots.setback)
    return { tables, referee: rehearsal, setback: tableBots.setback };

  const referee = new SerialReferee(rehearsal.provenRules);
  session.followTables(tables, referee);
  await session.measure('tables', tables * tableSize, (meter) =>
    tableBots.contend(meter, referee, session.pacing('tables')),
  );
  return { tables, referee, setback: tableBots.setback };
}

const contendedTables = scenesBy<Bench, RuletaSession, Played>((session) => async (bench) => {
  let played = await playTables(bench, session, { newPlayers: false, oneTable: false });
  // A server that cannot hold a second game, or several tables, may still show how it locks the turn.
  for (const oneTable of [false, true]) {
    const { referee } = played;
    if (!(referee instanceof RehearsalReferee) || referee.dispute?.objection.kind === 'overheard') break;
    await bench.leave();
    played = await playTables(bench, session, { newPlayers: true, oneTable });
  }
  return played;
});

function prove(
  bench: Bench,
  session: RuletaSession,
  caseId: string,
  dispute: Dispute,
  rules: TableRules,
): never {
  const { history, objection } = dispute;
  const rounds = provingRounds(history, objection, rules);
  session.proof = { caseId, ...proofOf(history, rounds, objection.kind === 'score') };
  return failFor(bench, dispute, rules);
}

function whyNoRounds(bench: Bench, { referee, setback }: Played): never {
  if (referee.dispute?.objection.kind === 'overheard')
    blocked([ISOLATION], texts.noRounds({ cause: lockTexts.overheard() }));
  if (setback?.step === 'account') throw new Setback('account');
  const cause = setback
    ? setbacks[setback.step]()
    : referee.dispute
      ? texts.unsound()
      : lockTexts.unreadable();
  return inconclusive(texts.noRounds({ cause }), ...kept(bench, setback?.answers ?? []));
}

export const turnLockCases: readonly LoadCase[] = [
  check(
    TURN_LOCK,
    {
      en: 'At many tables whose players all move at once, some serial order explains every answer, panel and score',
      es: 'En muchas mesas cuyos jugadores juegan a la vez, algún orden en serie explica cada respuesta, panel y puntuación',
    },
    async (bench, session) => {
      const played = await bench.watch(contendedTables(session));
      const { tables, referee, setback } = played;
      const { dispute, rounds, rules } = referee;
      if (referee instanceof RehearsalReferee || rounds === 0 || dispute?.objection.kind === 'overheard')
        whyNoRounds(bench, played);
      if (dispute) prove(bench, session, TURN_LOCK, dispute, rules);
      if (setback && setback.step !== 'account')
        bench.warn(
          texts.stoppedEarly({ cause: setbacks[setback.step](), rounds }),
          ...kept(bench, setback.answers),
        );
      passWith(bench, texts.explained({ rounds, tables }));
    },
  ),
  check(
    ISOLATION,
    {
      en: 'Among many tables, no move is told to the players of another',
      es: 'Entre muchas mesas, ninguna jugada se cuenta a los jugadores de otra',
    },
    async (bench, session) => {
      if (bench.figures.ceiling < 2 * bench.figures.tableSize) throw new NotApplicable();
      needsSound(bench, 'concurrency.isolation/two-tables');
      needsToHaveSurvived(bench, TURN_LOCK);
      const played = await bench.watch(contendedTables(session));
      const { tables, referee } = played;
      const { dispute, rounds, rules } = referee;
      if (dispute?.objection.kind === 'overheard') prove(bench, session, ISOLATION, dispute, rules);
      if (tables < 2) inconclusive(texts.oneTable({ count: 2 * bench.remote.habits.tableSize }));
      if (rounds === 0) whyNoRounds(bench, played);
      passWith(bench, texts.apart({ tables }));
    },
  ),
];
