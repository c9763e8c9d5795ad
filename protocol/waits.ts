import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterWaiting, wholeTurn } from './deadlines.js';
import { libc } from './libc.js';
import type { Target } from './target.js';
import type { Direction } from './transcript.js';

const LOOK_MS = { first: 4, most: 200 };

interface Wait {
  readonly dueAt: number;
  readonly expire: () => void;
}

/**
 * All that the bench is waiting for on one server. While that is seen to be idle nothing can happen, so the
 * waits end at once, in the order in which they would have.
 */
export class Waits {
  private readonly pending = new Set<Wait>();
  private skippedMs = 0;
  private holds = 0;
  private connections = 0;
  /** The last thing that happened on any connection. */
  private last = { at: 0, idleUntil: 0 };
  private isWatching = false;
  private startOver: (() => void) | undefined;

  constructor(
    private readonly sight: () => Target['isIdle'],
    private readonly pace: { readonly timeoutMs: number; readonly latencyMs: number },
  ) {}

  /** As `afterWaiting`. */
  readonly after = (ms: number, expire: () => void): (() => void) => {
    const cancel = (): void => {
      stopTimer();
      this.pending.delete(wait);
    };
    const wait: Wait = {
      dueAt: this.now() + ms,
      expire: () => {
        cancel();
        expire();
      },
    };
    const stopTimer = afterWaiting(ms, wait.expire);
    this.pending.add(wait);
    if (!this.isWatching && this.sight()) void this.watch();
    return cancel;
  };

  pause(ms: number): Promise<void> {
    return new Promise((resolve) => this.after(ms, resolve));
  }

  /** No wait is cut short meanwhile, since this work may stir the server at any moment. */
  async during<T>(work: Promise<T>): Promise<T> {
    this.holds++;
    return work.finally(() => this.holds--);
  }

  /** With no direction, it is something that a transcript does not show. */
  note(direction?: Direction): void {
    if (direction === 'silence') return;
    if (direction && direction !== 'sent' && direction !== 'received')
      this.connections += direction === 'opened' ? 1 : -1;
    this.last = { at: this.now(), idleUntil: 0 };
    this.startOver?.();
  }

  /** On a clock that counts the skipped time too. */
  now(): number {
    return performance.now() + this.skippedMs;
  }

  private get next(): Wait | undefined {
    return this.holds > 0 ? undefined : [...this.pending].sort((one, other) => one.dueAt - other.dueAt)[0];
  }

  /** The looks begin once an answer is later than usual, and grow apart. */
  private async watch(): Promise<void> {
    this.isWatching = true;
    while (this.pending.size > 0) {
      const firstMs = Math.max(LOOK_MS.first, 1.5 * this.pace.latencyMs);
      if (this.now() - this.last.at >= firstMs) await this.skipWhileIdle();
      const stillMs = this.now() - this.last.at;
      const isLate = stillMs >= firstMs;
      await new Promise<void>((resolve) => {
        setTimeout(resolve, isLate ? Math.min(stillMs / 2, LOOK_MS.most) : firstMs - stillMs).unref();
        this.startOver = isLate ? resolve : undefined;
      });
    }
    this.isWatching = false;
  }

  private async skipWhileIdle(): Promise<void> {
    const { last } = this;
    for (let { next } = this; next && last === this.last; { next } = this) {
      if (next.dueAt > last.idleUntil) {
        // Short waits add up, and the server's own timers do not skip with them.
        const forMs = Math.max(this.pace.timeoutMs, next.dueAt - last.at);
        const connections = libc() ? this.connections : null;
        // A close of ours may not have gone out yet, and then its last words may not have been read.
        await wholeTurn();
        if (!(await this.sight()?.({ forMs, connections }))) return;
        await wholeTurn();
        last.idleUntil = last.at + forMs + 1;
        continue;
      }
      this.skippedMs += Math.max(0, next.dueAt - this.now());
      next.expire();
      await nextTurn();
    }
  }
}
