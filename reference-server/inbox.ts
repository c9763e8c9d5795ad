import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

const NUL = 0x00;
const LF = 0x0a;
const CR = 0x0d;
const MAX_BYTES_PER_CHARACTER = 4;
const NOTHING: Buffer = Buffer.alloc(0);

/** Stands for a message past the limit. Its text is gone, so no part of it can run as a command. */
export const TOO_LONG = Symbol('too long');
export type Incoming = string | typeof TOO_LONG;

/** What ends a message. CRLF does under either; under the second it leaves an empty message after it. */
export type LineEnds = 'lf-or-nul' | 'cr-or-lf';

function decode(bytes: Buffer, start: number, end: number): string {
  const text = bytes.toString('utf8', start, end);
  if (!text.includes('\ufffd')) return text;
  const message = bytes.subarray(start, end);
  return isUtf8(message) ? text : iconv.decode(message, 'windows-1252');
}

/**
 * TCP delivers bytes, not messages: one read may hold half a message, or ten. The inbox cuts them at
 * their ends, and keeps no more of an unfinished message than the limit allows.
 */
export class Inbox {
  private bytes = NOTHING;
  private start = 0;
  private overflowed = false;
  private endedByNul = false;
  private readonly otherEnd: number;

  constructor(
    private readonly limit: number,
    ends: LineEnds = 'lf-or-nul',
  ) {
    this.otherEnd = ends === 'lf-or-nul' ? NUL : CR;
  }

  add(chunk: Buffer): void {
    const unread = this.start < this.bytes.length;
    this.bytes = unread ? Buffer.concat([this.bytes.subarray(this.start), chunk]) : chunk;
    this.start = 0;
  }

  /** The next whole message, if it has arrived. */
  next(): Incoming | undefined {
    const { bytes, otherEnd } = this;
    for (let at = this.start; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte !== LF && byte !== otherEnd) continue;
      const message = this.cutAt(at, byte === NUL);
      if (message !== undefined) return message;
    }
    if (bytes.length - this.start > this.limit * MAX_BYTES_PER_CHARACTER + 1) {
      this.overflowed = true;
      this.bytes = NOTHING;
      this.start = 0;
    }
    return undefined;
  }

  /** Gives nothing for padding: the NULs after a message, and an LF after those. */
  private cutAt(terminator: number, isNul: boolean): Incoming | undefined {
    const { bytes, start, overflowed } = this;
    const end = terminator > start && bytes[terminator - 1] === CR ? terminator - 1 : terminator;
    const isEmpty = end === start && !overflowed;
    const isPadding = isEmpty && (isNul || this.endedByNul);
    this.start = terminator + 1;
    this.overflowed = false;
    if (!isEmpty || !isNul) this.endedByNul = isNul;
    if (isPadding) return undefined;
    if (overflowed) return TOO_LONG;
    const text = decode(bytes, start, end);
    return text.length > this.limit && [...text].length > this.limit ? TOO_LONG : text;
  }
}
