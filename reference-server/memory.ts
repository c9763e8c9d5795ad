import { setFlagsFromString } from 'node:v8';

/**
 * Under steady traffic V8 keeps doubling its space for young objects, to 32 MiB or more, though a move's
 * garbage dies at once. This is for a process that only serves. Call it last: a new thread resets the flag.
 */
export function keepMemoryFlat(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
}
