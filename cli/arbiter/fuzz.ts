import type { RunSetup } from '../../conformance/engine/suite.js';
import { runFuzz } from '../../conformance/games/arbiter/fuzz/fuzz-run.js';
import { SYMBOLS } from '../../conformance/games/arbiter/fuzz/stage.js';
import { builtInGame } from '../../conformance/games/arbiter/rubric.js';
import type { FuzzFlags } from '../flags.js';
import { fuzzRun } from '../fuzz-run.js';
import { performJudgedRun } from '../judged-run.js';
import { policyFor } from './policy.js';
import { arbiterVenue } from './venue.js';

export async function run(address: string | undefined, flags: FuzzFlags): Promise<void> {
  const game = builtInGame(flags.game);
  const policy = await policyFor(game, flags.policy);
  const fuzzing = await fuzzRun<RunSetup>(flags, SYMBOLS, (setup, orders) => runFuzz(game, setup, orders));
  await performJudgedRun({ ...fuzzing, address, policy, venue: arbiterVenue(game, policy.figures.port) });
}
