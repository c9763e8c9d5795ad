const FREE_TRIES = 3;
const FIRST_DELAY_MS = 100;
const FORGET_AFTER_MS = 15 * 60_000;
const MAX_REMEMBERED = 10_000;

interface Streak {
  readonly tries: number;
  readonly lastAt: number;
}

/** Counts tries since the last success, and says how long each must wait. It never refuses one. */
export class Slowdown {
  private readonly streaks = new Map<string, Streak>();

  constructor(private readonly maxDelayMs: number) {}

  /** Counts a try before its outcome is known, so that many at once gain nothing. */
  delayFor(key: string, now: number): number {
    const streak = this.streaks.get(key);
    const earlier = streak && now - streak.lastAt < FORGET_AFTER_MS ? streak.tries : 0;
    // A Map keeps insertion order, so its first key is the one unused for longest.
    this.streaks.delete(key);
    this.streaks.set(key, { tries: earlier + 1, lastAt: now });
    if (this.streaks.size > MAX_REMEMBERED) this.streaks.delete(this.streaks.keys().next().value ?? key);
    return earlier < FREE_TRIES ? 0 : Math.min(FIRST_DELAY_MS * 2 ** (earlier - FREE_TRIES), this.maxDelayMs);
  }

  forgive(key: string): void {
    this.streaks.delete(key);
  }
}
