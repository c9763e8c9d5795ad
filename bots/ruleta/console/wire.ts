import iconv from 'iconv-lite';
import { frame } from '../../../protocol/framing.js';
import { UtfReader } from '../../../protocol/java-stream.js';
import { defineTexts, type Message } from '../../../text/messages.js';
import type { WireFormat } from './wire-format.js';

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
  const charset = terminator === 'write-utf' ? 'cesu8' : encoding;
  const encoded = iconv.encode(text, charset);
  if (iconv.decode(encoded, charset) !== text) return texts.unencodable({ encoding });
  const bytes = frame(encoded, { send: terminator, blockSize: 0 });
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
