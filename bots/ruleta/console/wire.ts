import iconv from 'iconv-lite';
import { defineTexts, type Message } from '../../../protocol/text.js';
import type { Terminator, WireFormat } from './wire-format.js';

const ENDINGS: Readonly<Record<Terminator, string>> = {
  lf: '\n',
  crlf: '\r\n',
  nul: '\0',
  none: '',
  'write-utf': '',
};

const texts = defineTexts('console.wire', {
  tooLong: {
    en: 'Not sent: the message is longer than {limit} characters.',
    es: 'No se ha enviado: el mensaje tiene más de {limit} caracteres.',
  },
  overBlock: {
    en: 'Not sent: the message takes {bytes} bytes, and a block holds {block}.',
    es: 'No se ha enviado: el mensaje ocupa {bytes} bytes, y en un bloque caben {block}.',
  },
  unencodable: {
    en: 'Not sent: the message has characters that {encoding} cannot carry.',
    es: 'No se ha enviado: el mensaje tiene caracteres que no existen en {encoding}.',
  },
});

/** Java's `writeUTF` writes each half of a surrogate pair as a character of its own, as CESU-8 does. */
function withLength(text: string): Buffer {
  const body = iconv.encode(text, 'cesu8');
  return Buffer.concat([Buffer.of(body.length >> 8, body.length & 0xff), body]);
}

/** The bytes of one message, or why it cannot be sent. */
export function toWire(text: string, format: WireFormat, limit: number): Buffer | Message {
  const { terminator, encoding, block } = format;
  if ([...text].length > limit) return texts.tooLong({ limit });
  if (terminator === 'write-utf') return withLength(text);
  if (iconv.decode(iconv.encode(text, encoding), encoding) !== text) return texts.unencodable({ encoding });
  const bytes = iconv.encode(text + ENDINGS[terminator], encoding);
  if (block === undefined) return bytes;
  return bytes.length > block
    ? texts.overBlock({ bytes: bytes.length, block })
    : Buffer.concat([bytes], block);
}

/** Turns a stream of `writeUTF` messages into one of NUL-terminated ones. */
export function writeUtfReader(): (chunk: Buffer) => Buffer {
  let unread: Buffer = Buffer.alloc(0);
  return (chunk) => {
    const parts: Buffer[] = [];
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= 2 && unread.length >= 2 + unread.readUInt16BE()) {
      const end = 2 + unread.readUInt16BE();
      parts.push(Buffer.from(`${iconv.decode(unread.subarray(2, end), 'cesu8')}\0`));
      unread = unread.subarray(end);
    }
    return Buffer.concat(parts);
  };
}
