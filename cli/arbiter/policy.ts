import { CLAUSES, CRITERIA, isGameName, rubricFor } from '../../conformance/games/arbiter/rubric.js';
import { DEFAULT_PORT } from '../../protocol/arbiter/figures.js';
import type { Policy } from '../../settings/policy.js';
import { loadPortPolicy } from '../port-policy.js';

export function policyFor(game: string, fileOrStrict: string | undefined): Promise<Policy<{ port: number }>> {
  const rubric = isGameName(game) ? rubricFor(game) : { criteria: CRITERIA, clauses: CLAUSES };
  return loadPortPolicy(fileOrStrict, DEFAULT_PORT, rubric);
}
