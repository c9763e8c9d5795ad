// Java's object streams, as far as they carry strings. They are parsed, and nothing is ever deserialised.

export const STREAM_HEADER = Buffer.from([0xac, 0xed, 0x00, 0x05]);

const NULL = 0x70;
const REFERENCE = 0x71;
export const STRING = 0x74;
export const BLOCK = 0x77;
const RESET = 0x79;
const LONG_BLOCK = 0x7a;
const FIRST_HANDLE = 0x7e0000;
const LONGEST_BLOCK = 255;
/** Past these, a stream that is never reset would fill the memory. A later string is read as empty when it is repeated. */
const MOST_REMEMBERED = 20_000;

/** As `writeUTF` has it: two bytes of length, and then the text. */
export function withLength(message: Buffer): Buffer {
  const length = Buffer.alloc(2);
  length.writeUInt16BE(message.length);
  return Buffer.concat([length, message]);
}

/** As `writeObject` writes a string. */
export function asObject(message: Buffer): Buffer {
  return Buffer.concat([Buffer.of(STRING), withLength(message)]);
}

/** As `writeUTF` writes a string into an object stream. */
export function asBlocks(message: Buffer): Buffer {
  const data = withLength(message);
  const blocks: Buffer[] = [];
  for (let at = 0; at < data.length; at += LONGEST_BLOCK) {
    const block = data.subarray(at, at + LONGEST_BLOCK);
    blocks.push(Buffer.of(BLOCK, block.length), block);
  }
  return Buffer.concat(blocks);
}

/** Cuts a stream of bytes into whole strings. */
export interface StringReader {
  /** Part of a string has come. */
  readonly waiting: boolean;
  push(bytes: Buffer): Buffer[];
}

export class UtfReader implements StringReader {
  private rest: Buffer = Buffer.alloc(0);

  get waiting(): boolean {
    return this.rest.length > 0;
  }

  push(bytes: Buffer): Buffer[] {
    const strings: Buffer[] = [];
    this.rest = Buffer.concat([this.rest, bytes]);
    while (this.rest.length >= 2 && this.rest.length >= 2 + this.rest.readUInt16BE(0)) {
      const end = 2 + this.rest.readUInt16BE(0);
      strings.push(this.rest.subarray(2, end));
      this.rest = this.rest.subarray(end);
    }
    return strings;
  }
}

/** It reads nothing past the first object that is not a string, since only its class says how long it is. */
export class ObjectReader implements StringReader {
  private rest: Buffer = Buffer.alloc(0);
  private lost = false;
  private handles: Buffer[] = [];
  private readonly blocks = new UtfReader();

  get waiting(): boolean {
    return this.rest.length > 0 || this.blocks.waiting;
  }

  push(bytes: Buffer): Buffer[] {
    const strings: Buffer[] = [];
    if (!this.lost) this.rest = Buffer.concat([this.rest, bytes]);
    for (let size = this.nextSize(); size <= this.rest.length; size = this.nextSize()) {
      strings.push(...this.stringsIn(this.rest.subarray(0, size)));
      this.rest = this.rest.subarray(size);
    }
    return strings;
  }

  /** The bytes of the next item, as far as those that have come tell. */
  private nextSize(): number {
    const { rest } = this;
    const sized = (width: number): number =>
      1 + width + (rest.length > width ? rest.readUIntBE(1, width) : 0);
    switch (rest[0]) {
      case undefined:
      case NULL:
      case RESET:
        return 1;
      case STREAM_HEADER[0]:
        return STREAM_HEADER.length;
      case REFERENCE:
        return 5;
      case BLOCK:
        return sized(1);
      case STRING:
        return sized(2);
      case LONG_BLOCK:
        return sized(4);
      default:
        this.lost = true;
        return rest.length;
    }
  }

  private stringsIn(item: Buffer): Buffer[] {
    const [tag] = item;
    if (tag === BLOCK || tag === LONG_BLOCK) return this.blocks.push(item.subarray(tag === BLOCK ? 2 : 5));
    // A string that is written again goes as the number of its first writing.
    if (tag === REFERENCE) return [this.handles[item.readUInt32BE(1) - FIRST_HANDLE] ?? Buffer.alloc(0)];
    if (tag === RESET || tag === STREAM_HEADER[0]) this.handles = [];
    if (tag !== STRING) return [];
    if (this.handles.length < MOST_REMEMBERED) this.handles.push(item.subarray(3));
    return [item.subarray(3)];
  }
}
