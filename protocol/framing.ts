export const SEND_FRAMINGS = ['lf', 'crlf', 'nul', 'none', 'block', 'lf-block', 'write-utf'] as const;
export type SendFraming = (typeof SEND_FRAMINGS)[number];

/** In a `stream`, LF, CRLF and NUL each end a line, and a message may have no end at all. */
export const RECEIVE_FRAMINGS = ['stream', 'block', 'write-utf'] as const;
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
};

export function frame(message: Buffer, { send, blockSize }: Framing): Buffer {
  const ended = Buffer.concat([message, Buffer.from(TERMINATORS[send])]);
  if (send === 'write-utf') {
    const length = Buffer.alloc(2);
    length.writeUInt16BE(message.length);
    return Buffer.concat([length, message]);
  }
  if (send !== 'block' && send !== 'lf-block') return ended;
  return Buffer.concat([ended], Math.max(1, Math.ceil(ended.length / blockSize)) * blockSize);
}

/** Tells the framing from a whole message that the server sent. */
export function sniffFraming(bytes: Buffer): Pick<Framing, 'receive'> & { blockSize?: number } {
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
  private pending: Buffer = Buffer.alloc(0);
  private blockOffset = 0;
  private inPadding = false;

  constructor(private readonly framing: Framing) {}

  get inMidFrame(): boolean {
    return this.pending.length > 0 || this.blockOffset > 0;
  }

  push(bytes: Buffer): Buffer {
    if (this.framing.receive === 'write-utf') return this.pushWriteUtf(bytes);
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
      if (!this.inPadding) text.push(byte === 0 ? 0x0a : byte);
      this.inPadding ||= byte === 0;
      if (++this.blockOffset === this.framing.blockSize) this.resynchronise();
    }
    return Buffer.from(text);
  }

  private pushWriteUtf(bytes: Buffer): Buffer {
    const messages: Buffer[] = [];
    let rest = Buffer.concat([this.pending, bytes]);
    while (rest.length >= 2 && rest.length >= 2 + rest.readUInt16BE(0)) {
      const end = 2 + rest.readUInt16BE(0);
      messages.push(dropSurrogates(rest.subarray(2, end)), LF);
      rest = rest.subarray(end);
    }
    this.pending = rest;
    return Buffer.concat(messages);
  }
}

/** Java writes an emoji as two surrogates, which are not UTF-8. No verdict rests on an emoji. */
function dropSurrogates(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(/\xed[\xa0-\xbf][\x80-\xbf]/g, ''), 'latin1');
}
