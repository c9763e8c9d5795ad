import iconv from 'iconv-lite';
import { UtfReader, withLength } from '../../../protocol/java-stream.js';
import { defineTexts, type Message } from '../../../text/messages.js';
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

/** The bytes of one message, or why it cannot be sent. */
export function toWire(text: string, format: WireFormat, limit: number): Buffer | Message {
  const { terminator, encoding, block } = format;
  if ([...text].length > limit) return texts.tooLong({ limit });
  // Java writes each half of a surrogate pair as a character of its own, as CESU-8 does.
  if (terminator === 'write-utf') return withLength(iconv.encode(text, 'cesu8'));
  if (iconv.decode(iconv.encode(text, encoding), encoding) !== text) return texts.unencodable({ encoding });
  const bytes = iconv.encode(text + ENDINGS[terminator], encoding);
  if (block === undefined) return bytes;
  return bytes.length > block
    ? texts.overBlock({ bytes: bytes.length, block })
    : Buffer.concat([bytes], block);
}

/** Turns a stream of `writeUTF` messages into one of NUL-terminated ones. */
export function writeUtfReader(): (chunk: Buffer) => Buffer {
  const reader = new UtfReader();
  return (chunk) =>
    Buffer.from(
      reader
        .push(chunk)
        .map((text) => `${iconv.decode(text, 'cesu8')}\0`)
        .join(''),
    );
}
