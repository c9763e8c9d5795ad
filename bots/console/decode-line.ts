import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/** `bytes` holds one byte in each character. */
export function decodeLine(bytes: string): string {
  const buffer = Buffer.from(bytes, 'latin1');
  return isUtf8(buffer) ? buffer.toString('utf8') : iconv.decode(buffer, 'windows-1252');
}
