import type { Message } from '../text/messages.js';

/**
 * `sent` and `received` carry bytes, as the bench sees them. `closed` and `reset` are the server's
 * doing, `left` and `aborted` the bench's. `silence` marks a wait that ended with no answer.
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
