import { RUBRIC } from '../../conformance/games/pong/rubric.js';
import { DEFAULT_PORT } from '../../protocol/pong/figures.js';
import type { Policy } from '../../settings/policy.js';
import { loadPortPolicy } from '../port-policy.js';

export function policyFor(
  _game: string,
  fileOrStrict: string | undefined,
): Promise<Policy<{ port: number }>> {
  return loadPortPolicy(fileOrStrict, DEFAULT_PORT, RUBRIC);
}
