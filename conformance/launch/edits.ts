import { setTimeout as sleep } from 'node:timers/promises';
import type { WatchedSources } from './watched-sources.js';

const POLL_MS = 250;
/** A file that spoils this many rounds on end, and has never changed between two, is written by them. */
const MOST_SPOILT = 3;

/** Tells a person's edits from the sources that a build or a server writes anew each time. */
export class Edits {
  private readonly pending = new Set<string>();
  private readonly byHand = new Set<string>();
  private readonly output = new Set<string>();
  private spoilt = new Map<string, number>();

  constructor(
    private readonly sources: Pick<WatchedSources, 'changes'>,
    private readonly onOutput: (path: string) => void,
  ) {}

  /** Runs a build and its tests, which are told once an edit has made them stale. The edit is kept for `next`. */
  async during(round: (isStale: () => boolean, stale: AbortSignal) => Promise<void>): Promise<void> {
    const stale = new AbortController();
    const isStale = (): boolean => {
      for (const path of this.sources.changes()) if (!this.output.has(path)) this.pending.add(path);
      if (this.pending.size > 0) stale.abort();
      return stale.signal.aborted;
    };
    const timer = setInterval(isStale, POLL_MS);
    await round(isStale, stale.signal).finally(() => clearInterval(timer));
    isStale();

    const suspects = [...this.pending].filter((path) => !this.byHand.has(path));
    this.spoilt = new Map(suspects.map((path) => [path, (this.spoilt.get(path) ?? 0) + 1]));
    for (const [path, rounds] of this.spoilt) {
      if (rounds < MOST_SPOILT) continue;
      this.output.add(path);
      this.onOutput(path);
    }
  }

  /** The files that have been edited, once they have been still for a moment. */
  async next(isDueAnyway: () => boolean): Promise<string[]> {
    for (let isStill = false; !(isStill && this.pending.size > 0) && !isDueAnyway(); ) {
      await sleep(POLL_MS);
      const changes = this.sources.changes();
      isStill = changes.length === 0;
      for (const path of changes) {
        this.pending.add(path);
        this.byHand.add(path);
        this.output.delete(path);
      }
    }
    const edited = [...this.pending];
    this.pending.clear();
    return edited;
  }
}
