import { createHash } from 'node:crypto';
import fc from 'fast-check';

export function weighted<T>(...choices: (readonly [weight: number, fc.Arbitrary<T>])[]): fc.Arbitrary<T> {
  return fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
}

export function drawn<T>(arbitrary: fc.Arbitrary<T>, seed: number): T {
  return fc.sample(arbitrary, { seed, numRuns: 1, unbiased: true })[0] as T;
}

/** Each draw has a seed of its own, so that a run of any length keeps nothing in memory. */
export function drawsFrom(seed: number): <T>(arbitrary: fc.Arbitrary<T>) => T {
  let draws = 0;
  return (arbitrary) =>
    drawn(arbitrary, createHash('sha1').update(`${seed} ${draws++}`).digest().readInt32BE());
}
