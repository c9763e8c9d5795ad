import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

export const ENCODINGS = ['utf-8', 'windows-1252'] as const;
export type Encoding = (typeof ENCODINGS)[number];

// Over bytes read as Latin-1: a well-formed UTF-8 sequence, or else one stray high byte.
const HIGH_BYTES = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/** UTF-8 where the bytes allow it and Windows-1252 elsewhere, since servers mix them in one reply. */
export function decode(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(HIGH_BYTES, (sequence) => {
    const piece = Buffer.from(sequence, 'latin1');
    return sequence.length > 1 ? piece.toString() : iconv.decode(piece, 'windows-1252');
  });
}

export function encode(text: string, encoding: Encoding): Buffer {
  return encoding === 'utf-8' ? Buffer.from(text) : iconv.encode(text, encoding);
}

/** Decodes one stream, in which a character may be split between two reads. */
export function streamDecoder(encoding: Encoding): (bytes: Buffer) => string {
  const decoder = iconv.getDecoder(encoding, { stripBOM: false });
  return (bytes) => decoder.write(bytes);
}

/** Undefined for ASCII, which shows neither. */
export function guessEncoding(bytes: Buffer): Encoding | undefined {
  const sequences = bytes.toString('latin1').match(HIGH_BYTES);
  if (!sequences) return undefined;
  return sequences.some((sequence) => sequence.length > 1) ? 'utf-8' : 'windows-1252';
}
