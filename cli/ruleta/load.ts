import { LoadRun } from '../../conformance/games/ruleta/load/index.js';
import type { LoadFlags } from '../flags.js';
import { asLoadRun, planOf } from '../load-run.js';
import { performRuletaRun } from './judged-run.js';
import { loadRuletaPolicy } from './policy.js';

export async function run(address: string | undefined, flags: LoadFlags): Promise<void> {
  const policy = await loadRuletaPolicy(flags.policy);
  const load = new LoadRun(planOf(flags, policy.figures.ceiling), policy.figures);
  await performRuletaRun({ ...asLoadRun(load, flags), address, policy });
}
