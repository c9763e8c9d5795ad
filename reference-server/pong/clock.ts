/** After a longer stall, such as a laptop's sleep, the game goes on from where it was. */
const MOST_OWED_MS = 500;

/**
 * Calls `onTick` at a steady rate, with no drift, until the function that it returns is called.
 * Late ticks are made up one by one, so that input is read between them.
 */
export function startClock(ticksPerSecond: number, onTick: () => void): () => void {
  let due = performance.now();
  let timer: NodeJS.Timeout;
  function schedule(): void {
    const now = performance.now();
    due = Math.max(due + 1000 / ticksPerSecond, now - MOST_OWED_MS);
    timer = setTimeout(fire, Math.max(Math.round(due - now), 1));
  }
  function fire(): void {
    // First, so that `onTick` can stop the clock.
    schedule();
    onTick();
  }
  schedule();
  return () => clearTimeout(timer);
}
