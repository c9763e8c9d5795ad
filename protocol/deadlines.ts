// Time in which the bench did not run: it was paused, or starved. No server is kept waiting on that account.

import { setImmediate as nextTurn } from 'node:timers/promises';

const BEAT_MS = 50;
/** A beat this late is a stall, and not the ordinary jitter of timers. */
const STALL_MS = 150;

let lastBeat: number | undefined;
let stalled = 0;

/** How long the bench has been stalled since this was first called. */
export function stalledMs(): number {
  const now = performance.now();
  if (lastBeat === undefined) setInterval(stalledMs, BEAT_MS).unref();
  else if (now - lastBeat > STALL_MS) stalled += now - lastBeat - BEAT_MS;
  lastBeat = now;
  return stalled;
}

/** Gives the deadline on the clock of `performance`. Stalls put it off, by as much again at most. */
export function deadlineIn(ms: number): () => number {
  const [end, before] = [performance.now() + ms, stalledMs()];
  return () => end + Math.min(Math.max(0, ms), stalledMs() - before);
}

/** As `setTimeout`, but a stall does not use up the wait. Returns what cancels it. */
export function afterWaiting(ms: number, expire: () => void): () => void {
  const before = stalledMs();
  const look = (): void => {
    const owed = Math.min(ms, stalledMs() - before);
    // On a busy machine the timer can fire with bytes already in the kernel: poll once more.
    timer = owed > 0 ? setTimeout(() => setImmediate(fire), owed) : void setImmediate(fire);
  };
  let cancelled = false;
  const fire = (): void => void (cancelled || expire());
  let timer: NodeJS.Timeout | undefined = setTimeout(look, Math.max(0, ms));
  return () => {
    cancelled = true;
    clearTimeout(timer);
  };
}

/** From whatever phase, the event loop has then been through them all. */
export function wholeTurn(): Promise<void> {
  return nextTurn().then(() => nextTurn());
}
