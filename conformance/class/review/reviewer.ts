// A student's file can make a parser spin or swell, so files are parsed in a thread that can be ended.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { MEGABYTE } from '../limits.js';
import type { Review, ReviewJob } from './review-work.js';

const LONGEST_MS = 30_000;
const MOST_GROWTH = 1536 * MEGABYTE;
const LOOK_MS = 100;

export class Reviewer {
  private thread: Worker | undefined;

  constructor(private readonly longestMs = LONGEST_MS) {}

  private async attempt(job: ReviewJob, longestMs: number): Promise<Review> {
    this.thread ??= new Worker(new URL('./review-thread.js', import.meta.url), { execArgv: [] });
    const [deadline, most] = [performance.now() + longestMs, process.memoryUsage.rss() + MOST_GROWTH];
    const limits = new AbortController();
    const watch = setInterval(() => {
      if (performance.now() > deadline || process.memoryUsage.rss() > most) limits.abort();
    }, LOOK_MS);
    try {
      this.thread.postMessage(job);
      return (await once(this.thread, 'message', { signal: limits.signal }))[0];
    } catch (error) {
      await this.close();
      throw error;
    } finally {
      clearInterval(watch);
    }
  }

  /** Files that cannot be parsed within the limits are shown as plain text. */
  review(job: Omit<ReviewJob, 'parses'>): Promise<Review> {
    return this.attempt({ ...job, parses: true }, this.longestMs).catch(() =>
      this.attempt({ ...job, parses: false }, Number.POSITIVE_INFINITY),
    );
  }

  async close(): Promise<void> {
    await this.thread?.terminate();
    this.thread = undefined;
  }
}
