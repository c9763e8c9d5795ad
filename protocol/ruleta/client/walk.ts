import type { Party } from './party.js';
import type { Habits } from './profile.js';
import { orSetback, Setback } from './setback.js';
import type { Move, Table } from './table.js';

const INTRUSIONS = 3;

/** Once round a table on hits and misses, and then a move out of turn. */
export interface Walk {
  readonly table: Table;
  /** Each played letter with the one after it, which shows who had the turn then. */
  readonly steps: readonly { readonly move: Move; readonly next: Move }[];
  /** Where the walk ended early, with nobody's move taken. */
  readonly stall: Setback | undefined;
  /** What the walk showed of the turn, before the intrusion could disturb it. */
  readonly turns: Pick<Table['turns'], 'keepsAfter' | 'erratic' | 'misnamed'>;
  readonly order: Habits['turnOrder'];
  /** A consonant from a player who was not on turn. */
  readonly intrusion: Move;
}

async function goRound(table: Table): Promise<void> {
  const count = (kind: Move['kind']): number => table.moves.filter((move) => move.kind === kind).length;
  while (count('consonant-hit') < 2) await table.play(table.consonant('hit'));
  // A server may treat a letter that occurs once in another way.
  for (let tries = 0; tries < 3 && !table.moves.some((move) => move.occurrences === 1); tries++)
    await table.play(table.consonant('single'));
  while (count('consonant-miss') <= table.seats.length) await table.play(table.consonant('miss'));
  await table.play(table.consonant('hit'));
}

function orderOf({ seats }: Table, steps: Walk['steps']): Habits['turnOrder'] {
  const passes = steps.filter(({ move, next }) => move.player !== next.player);
  const first = passes[0]?.move.player ?? seats[0];
  const holders = [first, ...passes.map(({ next }) => next.player)];
  const goesRound =
    new Set(holders.slice(0, seats.length)).size === seats.length &&
    holders.every((holder, at) => holder === holders[at % seats.length]);

  if (!goesRound) return 'none';
  return seats.every((_, at) => seats[(seats.indexOf(first) + at) % seats.length] === holders[at])
    ? 'arrival'
    : 'other';
}

export async function walkRound(party: Party, table: Table): Promise<Walk> {
  const outcome = await orSetback(goRound(table));
  const stall = outcome instanceof Setback ? outcome : undefined;
  if (stall && table.moves.length === 0) throw stall;
  const steps = table.moves.flatMap((move, at) =>
    table.moves.slice(at + 1, at + 2).map((next) => ({ move, next })),
  );
  const { keepsAfter, erratic, misnamed } = table.turns;
  const turns = { keepsAfter: { ...keepsAfter }, erratic, misnamed };

  // At a table that has stalled, every move is refused.
  const sound = stall ? await party.seating.table() : table;
  if (stall) await sound.play(sound.consonant('hit'));
  const intrude = (hope: 'hit' | 'miss'): Promise<Move> =>
    sound.attempt(sound.turns.bystander ?? sound.turns.holder, sound.consonant(hope));
  let intrusion = await intrude('hit');
  // The turn may have gone where it was not expected. A server that does not check it plays them all.
  for (let tries = 1; intrusion.kind && tries < INTRUSIONS && !sound.over; tries++) {
    const again = await intrude('miss');
    if (!again.kind) [intrusion, turns.erratic] = [again, true];
  }
  return { table, steps, stall, turns, order: orderOf(table, steps), intrusion };
}
