import type { Panel } from '../../../protocol/ruleta/panel.js';
import type { People } from './people.js';
import type { Outcome } from './record.js';
import type { Seat } from './seat.js';
import type { Shelf } from './shelf.js';

/** The try that ended a game. It is empty where that was a person's. */
export interface Finish {
  readonly seat?: Seat;
  readonly right?: boolean;
  readonly phrase?: string;
}

export interface FinishedTable {
  readonly seats: readonly Seat[];
  readonly people: People | undefined;
  readonly finish: Finish;
  readonly panel: Panel;
  readonly recollection: string | undefined;
}

/** Whom the server names; where it names no bot, the solver, or after a wrong try the leaders among the rest. */
function winnersOf({ seats, people, finish }: FinishedTable): readonly Seat[] {
  const crowned = seats.filter((seat) => seat.crowned);
  if (crowned.length > 0 || !finish.seat) return crowned;
  if (finish.right) return [finish.seat];
  const others = seats.filter((seat) => seat !== finish.seat);
  const best = Math.max(...others.map(({ points }) => points), people?.present ? people.points : 0);
  return others.filter(({ points }) => points === best);
}

export function outcomeOf(table: FinishedTable, shelf: Shelf): Outcome {
  const { seats, people, finish, panel, recollection } = table;
  const winners = winnersOf(table);
  const phrase = (finish.right ? finish.phrase : undefined) ?? (panel.holes === 0 ? panel.text : null);
  const puzzle = { panel: panel.text, tried: new Set(seats.flatMap((seat) => [...seat.tried])) };
  return {
    panel: panel.text,
    phrase,
    origin: shelf.originOf({ puzzle, phrase, wrong: finish.right ? undefined : finish.phrase, recollection }),
    players: seats.map((seat) => ({
      name: seat.name,
      strategy: seat.strategy,
      score: seat === finish.seat && !finish.right ? 0 : seat.points,
      attempts: seat.attempts,
      solved: seat === finish.seat && finish.right === true,
      won: winners.includes(seat),
    })),
    personWon:
      !!people?.present &&
      winners.length === 0 &&
      (!!finish.seat || seats.some((seat) => seat.heardOfWinner)),
  };
}
