// The "modified UTF-8" of Java's `writeUTF`. Its `readUTF` throws at any other bytes, which no Java client can send.

/** Over bytes read as Latin-1. */
const CHARACTER =
  /[^\0\x80-\xff]|\xc0\x80|[\xc2-\xdf][\x80-\xbf]|\xe0[\xa0-\xbf][\x80-\xbf]|[\xe1-\xef][\x80-\xbf]{2}/g;

function bytesOfUnit(unit: number): number[] {
  if (unit > 0 && unit < 0x80) return [unit];
  const last = 0x80 | (unit & 0x3f);
  return unit < 0x800 ? [0xc0 | (unit >> 6), last] : [0xe0 | (unit >> 12), 0x80 | ((unit >> 6) & 0x3f), last];
}

/** NUL takes two bytes, and each half of a surrogate pair three. */
export function toJavaUtf(text: string): Buffer {
  return Buffer.from(text.split('').flatMap((unit) => bytesOfUnit(unit.charCodeAt(0))));
}

export function isJavaUtf(bytes: Buffer): boolean {
  return bytes.toString('latin1').replace(CHARACTER, '') === '';
}
