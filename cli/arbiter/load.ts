import { LoadRun } from '../../conformance/games/arbiter/load/index.js';
import { builtInGame } from '../../conformance/games/arbiter/rubric.js';
import { LEAST_CLIENTS } from '../../protocol/arbiter/figures.js';
import type { LoadFlags } from '../flags.js';
import { performJudgedRun } from '../judged-run.js';
import { asLoadRun, planOf } from '../load-run.js';
import { policyFor } from './policy.js';
import { arbiterVenue } from './venue.js';

export async function run(address: string | undefined, flags: LoadFlags): Promise<void> {
  const game = builtInGame(flags.game);
  const policy = await policyFor(game, flags.policy);
  const load = new LoadRun(game, planOf(flags, LEAST_CLIENTS));
  const venue = arbiterVenue(game, policy.figures.port);
  await performJudgedRun({ ...asLoadRun(load, flags), address, policy, venue });
}
