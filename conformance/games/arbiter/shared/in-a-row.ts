import type { Options } from '../../../../protocol/arbiter/lines.js';
import type { Bench } from '../bench.js';
import type { LiveMatch } from '../live-match.js';
import { type Grid, InARow } from '../model/in-a-row.js';
import { type Cell, movesToTake } from './plans.js';

export function gridOf({ game }: Bench, options: Options = {}): Grid {
  const match = game.start({ ...game.brief, ...options });
  if (!(match instanceof InARow)) throw new Error('This game has no grid');
  return match.grid;
}

export async function playsOut(
  bench: Bench,
  moves: readonly string[],
  ends: boolean,
  options: Options = {},
): Promise<LiveMatch> {
  await bench.startOver();
  const live = await bench.match(options);
  await live.play(moves);
  if (live.match.isOver !== ends) throw new Error('The plan does not end as it should');
  return live;
}

export function builds(
  bench: Bench,
  seat: number,
  cells: readonly Cell[],
  wins: boolean,
  options: Options = {},
): Promise<LiveMatch> {
  return playsOut(
    bench,
    movesToTake(gridOf(bench, options), options.players ?? 2, seat, cells),
    wins,
    options,
  );
}
