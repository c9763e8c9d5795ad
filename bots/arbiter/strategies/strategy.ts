import type { Line } from '../../../protocol/arbiter/lines.js';
import type { TableState } from '../../../protocol/arbiter/table-state.js';

/** A whole number from 0 up to, and not including, `bound`. */
export type Random = (bound: number) => number;

/** Plays one seat in one match, knowing only what the server sends to that seat. */
export interface Player {
  hear?(line: Line, state: TableState): void;
  /** `legal` asks the server. No move means that the position makes no sense. */
  move(state: TableState, legal: () => Promise<string[]>): string | undefined | Promise<string | undefined>;
}

export type Strategy = (random: Random) => Player;

export function pick<Item>(items: readonly Item[], random: Random): Item | undefined {
  return items[random(items.length || 1)];
}

/** Plays any game. */
export const anyLegalMove: Strategy = (random) => ({
  move: async (_state, legal) => pick(await legal(), random),
});
