import type { Fault } from './fault.js';
import type { Step } from './script.js';

/** For one finding: a third of the run, within these bounds. */
export const SHRINKING_MS = { least: 8000, most: 30_000 };

export interface Budget {
  /** Each run is one sequence and one batch of messages. */
  readonly leastRuns: number;
  readonly mostRuns: number;
  readonly durationMs: number;
}

/** What a fuzzer is asked to do, and whom it tells. */
export interface FuzzOptions {
  readonly budget: Budget;
  readonly replay: Step[][] | undefined;
  /** `done` goes from 0 to 1. */
  onProgress(counts: { messages: number; sequences: number; findings: number }, done: number): void;
  onFinding(id: string, fault: Fault): void;
}

/** A budget that is being spent. */
export class Schedule {
  private readonly start = performance.now();

  constructor(private readonly budget: Budget) {}

  get shrinkingMs(): number {
    return Math.min(SHRINKING_MS.most, Math.max(SHRINKING_MS.least, this.budget.durationMs / 3));
  }

  isUp(turn: number): boolean {
    return turn >= this.budget.leastRuns && performance.now() > this.start + this.budget.durationMs;
  }

  /** From 0 to 1. */
  shareDone(turn: number, mostTurns: number): number {
    const { durationMs, leastRuns } = this.budget;
    const timeSpent = Math.min((performance.now() - this.start) / durationMs, (turn + 1) / (leastRuns + 1));
    return Math.min(1, Math.max(turn / mostTurns, timeSpent));
  }
}
