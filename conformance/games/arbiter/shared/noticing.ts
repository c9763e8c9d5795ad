import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench } from '../bench.js';
import type { Said } from '../referee.js';

const RETRY_MS = 50;

/** Nothing shows when a server has noticed that a client is gone, so it is asked until it has. Gives the last wrong answer. */
export async function untilNoticed(
  bench: Bench,
  ask: () => Promise<Said>,
  holds: (said: Said) => boolean,
): Promise<Said | undefined> {
  const deadline = performance.now() + bench.session.quirks.timeoutMs;
  for (let waitMs = RETRY_MS; ; waitMs *= 2) {
    const isLastTry = performance.now() > deadline;
    const said = await ask();
    if (holds(said)) return undefined;
    if (isLastTry) return said;
    await sleep(waitMs);
  }
}
