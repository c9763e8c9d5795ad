import type { Exchange, Move, Table } from '../../../../protocol/ruleta/client/table.js';
import { defineTexts, fail, NotApplicable } from '../../../kit/engine.js';
import { mustAnswer } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { wasTakenAsRight, workOut } from '../shared/group-endings.js';
import { consonantsPaid } from '../shared/points.js';
import { advanceTurn, atSomeTable } from '../shared/table.js';

const check = checksAt('leaving');

const texts = defineTexts('ruleta.group.last-player', {
  cannotPlay: {
    en: 'The last player’s move was not accepted.',
    es: 'No se aceptó la jugada del último jugador.',
  },
  cannotSolve: {
    en: 'The last player’s right phrase was not taken.',
    es: 'No se dio por acertada la frase correcta del último jugador.',
  },
});

/** Everyone but one leaves. */
async function leaveOne(bench: Bench, table: Table, holderStays: boolean): Promise<Exchange> {
  bench.restsOn('quit.anytime/on-turn', 'quit.anytime/off-turn');
  await advanceTurn(table, 0);
  const [holder, ...others] = table.turns.candidates;
  const leavers = holderStays || !holder ? others : [holder, ...others.slice(0, -1)];
  let last: Exchange | undefined;
  for (const leaver of leavers) last = await table.quit(leaver);
  if (!last) throw new NotApplicable();
  return last;
}

async function survivorPlays(
  bench: Bench,
  table: Table,
  leaving: Exchange,
  hope: 'hit' | 'miss',
): Promise<Move> {
  const move = await table.attempt(table.seats[0], table.consonant(hope));
  if (move.kind) return move;
  bench.restsOn('group.leave/holder-leaves', 'group.leave/next-player-leaves');
  return fail(texts.cannotPlay(), leaving.answer, move.answer);
}

export const groupLastPlayer: readonly RuletaCase[] = [
  check(
    'group.last-player/plays-on',
    {
      en: 'The last player keeps playing, after a miss too',
      es: 'El último jugador sigue jugando, también tras fallar',
    },
    async (bench) => {
      await atSomeTable(bench, async (table) => {
        const leaving = await leaveOne(bench, table, false);
        while ((await survivorPlays(bench, table, leaving, 'miss')).kind !== 'consonant-miss');
        return survivorPlays(bench, table, leaving, 'hit');
      });
    },
  ),
  check(
    'group.last-player/solves',
    { en: 'The last player can solve the phrase', es: 'El último jugador puede resolver la frase' },
    async (bench) => {
      bench.restsOn('group.solve/right-phrase');
      bench.requires('table.solve');
      const { ending: wrong } = await bench.recall(consonantsPaid);
      await atSomeTable(bench, async (table) => {
        const phrase = await workOut(table);
        if (phrase === undefined) return undefined;
        const leaving = await leaveOne(bench, table, true);
        const [solver] = table.seats;
        const exchange = await table.solve(solver, bench.remote.notebook.phraseForms.write(phrase));
        if (wasTakenAsRight({ table, solver, exchange, points: new Map() }, wrong)) return true;
        bench.restsOn('group.leave/holder-leaves', 'group.leave/next-player-leaves');
        mustAnswer(exchange.answer);
        const certain =
          exchange.answer.solveOutcome === 'refused' ||
          table.revealed !== undefined ||
          bench.remote.notebook.wonPhrases.has(phrase);
        return certain ? fail(texts.cannotSolve(), leaving.answer, exchange.answer) : undefined;
      });
    },
  ),
];
