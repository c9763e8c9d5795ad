const TICKS = 10;

/** Lets code wait for something to become true. Whoever changes anything calls `check`. */
export class Conditions {
  private readonly waiting = new Map<() => void, () => boolean>();

  until(isMet: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      if (isMet()) resolve();
      else this.waiting.set(resolve, isMet);
    });
  }

  check(): void {
    for (const [resolve, isMet] of this.waiting) if (isMet() && this.waiting.delete(resolve)) resolve();
  }
}

/** Barks whenever it has gone unfed for a time. It counts ticks, so a stall of this process is blamed on nobody else. */
export class Watchdog {
  private hunger = 0;
  private readonly timer: NodeJS.Timeout;

  constructor(patienceMs: number, bark: () => void) {
    this.timer = setInterval(() => {
      if (++this.hunger <= TICKS) return;
      this.feed();
      bark();
    }, patienceMs / TICKS).unref();
  }

  feed(): void {
    this.hunger = 0;
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
