import { quantile } from '../court.js';
import { TICK_MS } from '../recording-client.js';

export const RATES = { least: 50, most: 70 };
const WINDOW_MS = 500;
/** A window's count is out by up to one state. */
const WINDOW_SLACK = 1000 / WINDOW_MS;

/** The rate in each half second. A stall on either side spoils only one or two. */
export function windowRates(frames: readonly { readonly at: number }[]): number[] {
  const start = frames[0]?.at ?? 0;
  const whole = Math.floor(((frames.at(-1)?.at ?? start) - start) / WINDOW_MS);
  const rates = Array.from({ length: whole }, () => 0);
  for (const { at } of frames) {
    const window = Math.floor((at - start) / WINDOW_MS);
    if (window < whole) rates[window] = (rates[window] ?? 0) + 1000 / WINDOW_MS;
  }
  return rates;
}

/** Whether the rate is too low in more than `share` of the windows. */
export function isSlow(rates: readonly number[], share: number): boolean {
  return quantile(rates, share) < RATES.least - WINDOW_SLACK;
}

/** How a plain 60 Hz loop fared on the bench's machine, in each half second. */
export type Control = readonly number[];

export function isBusy(control: Control): boolean {
  return quantile(control, 0.5) < RATES.least + WINDOW_SLACK;
}

/** A host that does about as badly as the control may only be short of processor time. */
export function excuses(control: Control, rates: readonly number[]): boolean {
  return isBusy(control) && quantile(rates, 0.75) > 0.7 * quantile(control, 0.5);
}

export async function withControl<T>(work: Promise<T>): Promise<{ value: T; control: Control }> {
  const ticks: { at: number }[] = [];
  const timer = setInterval(() => ticks.push({ at: performance.now() }), Math.floor(TICK_MS));
  const value = await work.finally(() => clearInterval(timer));
  return { value, control: windowRates(ticks) };
}
