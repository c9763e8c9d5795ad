import { DEFAULT_PORT } from '../../protocol/arbiter/figures.js';
import type { Policy } from '../../protocol/policy.js';
import { loadPortPolicy } from '../port-policy.js';

export function policyFor(
  _game: string,
  fileOrStrict: string | undefined,
): Promise<Policy<{ port: number }>> {
  return loadPortPolicy(fileOrStrict, DEFAULT_PORT, { criteria: [], clauses: [] });
}
