// Brings many clients into a server that may be full.
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';

/** Even a listen backlog of 5 takes this many. */
export const CONNECTING_AT_ONCE = 4;
/** A server may free a place this long after its client has gone. */
export const FREEING_MS = 300;
const FIRST_PAUSE_MS = 10;

interface Clock {
  now(): number;
  pause(ms: number): Promise<void>;
}

const REAL_CLOCK: Clock = { now: () => performance.now(), pause: sleep };

/** Brings one client in, or says what kept it out. */
export type Admit<Rejection> = () => Promise<Rejection | undefined>;

/** No more are started once one has been rejected. Gives the first rejection. */
export async function admitAll<Rejection>(
  admissions: readonly Admit<Rejection>[],
  atOnce = CONNECTING_AT_ONCE,
): Promise<Rejection | undefined> {
  let first: Rejection | undefined;
  await pLimit(atOnce).map(admissions, async (admit) => {
    const rejection = first ?? (await admit());
    first ??= rejection;
  });
  return first;
}

export function admitMany<Rejection>(
  count: number,
  admit: Admit<Rejection>,
  atOnce?: number,
): Promise<Rejection | undefined> {
  return admitAll(
    Array.from({ length: count }, () => admit),
    atOnce,
  );
}

/** Tries again and again, since a place is freed only a moment after its client has gone. */
export async function admitWithin<Rejection>(
  patienceMs: number,
  admit: Admit<Rejection>,
  clock: Clock = REAL_CLOCK,
): Promise<Rejection | undefined> {
  const deadline = clock.now() + patienceMs;
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs *= 2) {
    const rejection = await admit();
    const leftMs = deadline - clock.now();
    if (!rejection || leftMs <= 0) return rejection;
    await clock.pause(Math.min(pauseMs, leftMs + 1));
  }
}
