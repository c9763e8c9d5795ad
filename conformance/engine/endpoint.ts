import type { Journal } from '../../protocol/journal.js';
import type { Target } from '../../protocol/target.js';
import type { RunSetup } from './run.js';

/** Where a game's clients connect. */
export interface Endpoint {
  /** It changes when a launched server is restarted. */
  target: Target;
  readonly setup: RunSetup;
  readonly journal: Journal;
}

/** Follows a server that has been started again. False if it has not. */
export function moveTo(endpoint: Endpoint, target: Target | undefined): boolean {
  if (!target) return false;
  endpoint.target = target;
  endpoint.journal.startOver();
  return true;
}
