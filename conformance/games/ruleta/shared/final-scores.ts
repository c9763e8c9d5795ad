import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Client, WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { Table } from '../../../../protocol/ruleta/client/table.js';
import { scoresIn } from '../../../../protocol/ruleta/numbers.js';
import { allOf, fail, NotApplicable } from '../../../kit/engine.js';
import type { Bench, RuletaScene } from '../bench.js';
import { findings } from '../findings.js';
import { consonantsPaid, earn, earned, hitsOf } from './points.js';
import { atSomeTable } from './table.js';

export function needsSoundPoints(bench: Bench): void {
  bench.requiresQuickTable();

  bench.restsOn('group.consonant-points', 'group.pass-turn/round-the-table');
}

export function pointsOf(bench: Bench, table: Table, player: Client): number {
  return earned(table, player, 'per-occurrence', bench.figures);
}

/** What would make a final score differ from the one that the panel gives. */
export function restsOnReckoning(bench: Bench): void {
  bench.restsOn(
    'group.consonant-points',
    'group.solve-wrong/all-scores',
    'solo.hit/every-occurrence',
    'solo.hit/nothing-else',
    'solo.hit/last-holes',
  );
}

/** These cases read the scores in the answer to a wrong phrase, so those must be right at the usual table. */
export async function needsFinalScores(bench: Bench): Promise<void> {
  bench.requiresQuickTable();
  const { table, player, ending } = await bench.recall(consonantsPaid);
  if (!ending || !scoresIn(ending.answer.reply).includes(pointsOf(bench, table, player)))
    throw new NotApplicable();
}

export function mustShow(ending: Answer, player: Client, points: number, ...causes: Answer[]): void {
  const scores = scoresIn(ending.reply);
  if (scores.length < 2 || scores.includes(points)) return;
  const facts = { player: player.userName ?? player.name, points, shown: allOf(scores) };
  fail(findings.otherScore(facts), ...causes, ending);
}

export function mustShowEarned(
  bench: Bench,
  table: Table,
  ending: Answer,
  player: Client,
  ...causes: Answer[]
): void {
  restsOnReckoning(bench);
  const hits = hitsOf(table, player).map(({ answer }) => answer);
  mustShow(ending, player, pointsOf(bench, table, player), ...hits, ...causes);
}

interface Reckoning {
  readonly table: Table;
  readonly solver: Client;
  readonly ending: Answer;
}

/** Every player scores, and then the one in this seat fails. */
function everyoneScores(seat: number): RuletaScene<Reckoning> {
  return (bench) =>
    atSomeTable(
      bench,
      async (table) => {
        const solver = table.seats.at(seat) ?? table.seats[0];
        for (const player of table.seats) await earn(table, 1, player);
        await table.passTurnTo(solver);
        if (table.over) return undefined;
        return { table, solver, ending: (await table.solve(solver, WRONG_PHRASE)).answer };
      },
      { accounts: 'fresh' },
    );
}

export const RECKONINGS = [everyoneScores(-1), everyoneScores(-2)];
