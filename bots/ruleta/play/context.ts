import { setTimeout as sleep } from 'node:timers/promises';
import type { Remote } from '../../../protocol/ruleta/client/remote.js';
import type { Solver } from '../solver/solver.js';
import { createStrategy, type Strategy } from '../strategies/strategies.js';
import { Connections } from './connections.js';
import { OriginFinder } from './phrase-origin.js';
import type { Plan } from './plan.js';

const PATIENCE_MS = 10 * 60_000;

export interface ContextOptions {
  readonly proverbs?: readonly string[] | undefined;
  /** The wait before each move, so that a person can follow. */
  readonly pauseMs?: number | undefined;
  /** How long a person may take to join, or to move. */
  readonly patienceMs?: number | undefined;
}

/** What all the games of a run share. */
export class Context {
  readonly connections: Connections;
  readonly origins: OriginFinder;
  readonly patienceMs: number;
  private readonly pauseMs: number;

  constructor(
    readonly remote: Remote<Solver>,
    readonly plan: Plan,
    readonly signal: AbortSignal,
    { proverbs, pauseMs = 0, patienceMs = PATIENCE_MS }: ContextOptions,
  ) {
    this.connections = new Connections(remote, signal);
    this.origins = new OriginFinder(remote.solver, proverbs);
    this.pauseMs = pauseMs;
    this.patienceMs = patienceMs;
  }

  strategy(name: string): Strategy {
    return createStrategy(name, this.remote.solver, this.remote.figures);
  }

  /** Loading the word lists blocks the process, which must not happen while bots wait for answers. */
  warmUp(): void {
    for (const name of new Set(this.plan.strategies))
      this.strategy(name).solo({ panel: '__ ___', tried: new Set(), attempts: 0 });
  }

  /** Throws once the run has been stopped. */
  async beforeMove(): Promise<void> {
    if (this.pauseMs > 0)
      await this.remote.waits.during(sleep(this.pauseMs, undefined, { signal: this.signal }));
    this.signal.throwIfAborted();
  }
}
