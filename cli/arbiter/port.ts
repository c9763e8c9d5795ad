import { DEFAULT_PORT } from '../../protocol/arbiter/figures.js';

/** The policy's port. The judge, which knows the policy, is loaded only if there is one. */
export async function portFor({ game, policy }: { game: string; policy?: string }): Promise<number> {
  if (policy === undefined) return DEFAULT_PORT;
  const { policyFor } = await import('./policy.js');
  return (await policyFor(game, policy)).figures.port;
}
