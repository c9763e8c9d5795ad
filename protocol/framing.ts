import {
  asBlocks,
  asObject,
  ObjectReader,
  STREAM_HEADER,
  type StringReader,
  UtfReader,
  withLength,
} from './java-stream.js';

export const SEND_FRAMINGS = [
  'lf',
  'crlf',
  'nul',
  'none',
  'block',
  'lf-block',
  'write-utf',
  'write-object',
  'object-utf',
] as const;
export type SendFraming = (typeof SEND_FRAMINGS)[number];

/** In a `stream`, LF, CRLF and NUL each end a line, and a message may have no end at all. */
export const RECEIVE_FRAMINGS = ['stream', 'block', 'write-utf', 'object-stream'] as const;
export type ReceiveFraming = (typeof RECEIVE_FRAMINGS)[number];

export interface Framing {
  readonly send: SendFraming;
  readonly receive: ReceiveFraming;
  /** Bytes in a block, for the framings that have blocks. */
  readonly blockSize: number;
}

const LF = Buffer.from('\n');
const SMALLEST_BLOCK = 32;

export const TERMINATORS: Readonly<Record<SendFraming, string>> = {
  lf: '\n',
  crlf: '\r\n',
  nul: '\0',
  none: '',
  block: '',
  'lf-block': '\n',
  'write-utf': '',
  'write-object': '',
  'object-utf': '',
};

const JAVA_WRITERS: Readonly<Partial<Record<SendFraming, (message: Buffer) => Buffer>>> = {
  'write-utf': withLength,
  'write-object': asObject,
  'object-utf': asBlocks,
};

/** It carries Java strings, each with its length. */
export function carriesStrings({ send }: Framing): boolean {
  return send in JAVA_WRITERS;
}

/** What a client sends as soon as it has connected. */
export function preambleOf({ send }: Framing): Buffer | undefined {
  return send === 'write-object' || send === 'object-utf' ? STREAM_HEADER : undefined;
}

export function frame(message: Buffer, { send, blockSize }: Omit<Framing, 'receive'>): Buffer {
  const ended = Buffer.concat([message, Buffer.from(TERMINATORS[send])]);
  const write = JAVA_WRITERS[send];
  if (write) return write(message);
  if (send !== 'block' && send !== 'lf-block') return ended;
  return Buffer.concat([ended], Math.max(1, Math.ceil(ended.length / blockSize)) * blockSize);
}

/** Tells the framing from a whole message that the server sent. */
export function sniffFraming(bytes: Buffer): Pick<Framing, 'receive'> & { blockSize?: number } {
  if (bytes.indexOf(STREAM_HEADER) === 0) return { receive: 'object-stream' };
  if (isWriteUtf(bytes)) return { receive: 'write-utf' };
  const firstNul = bytes.indexOf(0);
  const padded = firstNul > 0 && bytes.length >= SMALLEST_BLOCK && bytes.includes('\0\0');
  if (!padded) return { receive: 'stream' };
  return { receive: 'block', blockSize: smallestPeriod(bytes, firstNul) };
}

function isWriteUtf(bytes: Buffer): boolean {
  let offset = 0;
  while (offset + 2 <= bytes.length) offset += 2 + bytes.readUInt16BE(offset);
  return offset === bytes.length && bytes.length > 2 && bytes.readUInt8(0) < 9;
}

/** A greeting may be several blocks: each then opens with text, straight after padding. */
function smallestPeriod(bytes: Buffer, firstNul: number): number {
  for (let size = Math.max(SMALLEST_BLOCK, firstNul + 1); size <= bytes.length / 2; size++) {
    if (bytes.length % size !== 0) continue;
    const starts = Array.from({ length: bytes.length / size - 1 }, (_, index) => (index + 1) * size);
    const opensText = (start: number): boolean =>
      /^\0[^\0]{4}/.test(bytes.toString('latin1', start - 1, start + 4));
    if (starts.every(opensText)) return size;
  }
  return bytes.length;
}

/** Strips the framing from a server's bytes, leaving text in which LF ends each message. */
export class Unframer {
  private readonly strings: StringReader | undefined;
  private blockOffset = 0;
  private inPadding = false;

  constructor(private readonly framing: Framing) {
    if (framing.receive === 'write-utf') this.strings = new UtfReader();
    if (framing.receive === 'object-stream') this.strings = new ObjectReader();
  }

  get inMidFrame(): boolean {
    return !!this.strings?.waiting || this.blockOffset > 0;
  }

  push(bytes: Buffer): Buffer {
    if (this.strings)
      return Buffer.concat(this.strings.push(bytes).flatMap((text) => [dropSurrogates(text), LF]));
    if (this.framing.receive === 'block') return this.pushBlock(bytes);
    if (!bytes.includes(0)) return bytes;
    return Buffer.from(bytes.toString('latin1').replace(/\0+/g, '\n'), 'latin1');
  }

  /** A server that falls quiet in mid-block sent a shorter one: its next byte opens a message. */
  resynchronise(): void {
    this.blockOffset = 0;
    this.inPadding = false;
  }

  private pushBlock(bytes: Buffer): Buffer {
    const text: number[] = [];
    for (const byte of bytes) {
      // No block opens with padding: a message that was sent with none has shifted the count.
      if (byte === 0 && this.blockOffset === 0) continue;
      if (!this.inPadding) text.push(byte === 0 ? 0x0a : byte);
      this.inPadding ||= byte === 0;
      if (++this.blockOffset === this.framing.blockSize) this.resynchronise();
    }
    return Buffer.from(text);
  }
}

/** Java writes an emoji as two surrogates, which are not UTF-8. No verdict rests on an emoji. */
function dropSurrogates(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(/\xed[\xa0-\xbf][\x80-\xbf]/g, ''), 'latin1');
}
