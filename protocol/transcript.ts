import type { Message } from '../text/messages.js';

/**
 * `sent` and `received` carry bytes, as the bench sees them. `closed` and `reset` are the server's
 * doing, `left` and `aborted` the bench's. `silence` marks a wait that ended with no answer. Where a client is
 * judged, it stands in the bench's place, and `typed` and `shown` carry a line of its keyboard and of its screen.
 */
export const DIRECTIONS = [
  'opened',
  'sent',
  'received',
  'silence',
  'closed',
  'reset',
  'left',
  'aborted',
  'typed',
  'shown',
] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface WireEvent {
  /** Milliseconds on the process's monotonic clock. */
  readonly at: number;
  readonly client: string;
  readonly direction: Direction;
  readonly bytes: Buffer;
  /** What the bytes mean, where they are not text. */
  readonly gloss?: Message;
}

/** A to Z, and then A2 and on. */
export function clientLetter(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : `${letter}${Math.floor(index / 26) + 1}`;
}
