import type { Bench } from '../bench.js';
import type { LiveMatch } from '../live-match.js';

export const SHORT_TIMERS = [1, 3, 8];

export async function underWay(bench: Bench, players = bench.usualPlayers): Promise<LiveMatch> {
  const live = await bench.match({ players });
  await live.play(2);
  return live;
}
