import { isUtf8 } from 'node:buffer';

/** Controls, bidi and zero-width marks, lone surrogates, and every space but the ordinary one. */
const UNSEEN = /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;
const NAMED: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\0': '\\0' };
const NUL_RUN = /\0{4,}/g;
const LONGEST_CHARACTER = 4;
const LONGEST_QUOTE = 60;

function hex(value: number, digits: number): string {
  return value.toString(16).toUpperCase().padStart(digits, '0');
}

function escaped(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return NAMED[character] ?? (code < 0x80 ? `\\x${hex(code, 2)}` : `\\u{${hex(code, 4)}}`);
}

/** Untrusted text as one line that cannot drive a terminal. Applying it twice changes nothing more. */
export function plainText(text: string): string {
  return text.replace(NUL_RUN, (run) => `\\0{×${run.length}}`).replace(UNSEEN, escaped);
}

/** The length of the UTF-8 character at `start`, or 0 where there is none. */
function characterLength(bytes: Buffer, start: number): number {
  if ((bytes[start] ?? 0) < 0x80) return 1;
  for (let length = 2; length <= LONGEST_CHARACTER; length++) {
    if (isUtf8(bytes.subarray(start, start + length))) return length;
  }
  return 0;
}

/** A backslash is doubled, so that a server that sends `\` and `n` does not seem to send a line feed. */
function visibleText(bytes: Buffer): string {
  return plainText(bytes.toString('utf8').replaceAll('\\', '\\\\'));
}

/** Bytes as one line of text, in which different bytes look different. */
export function visibleBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return visibleText(bytes);
  let shown = '';
  let textStart = 0;
  for (let at = 0; at < bytes.length; ) {
    const length = characterLength(bytes, at);
    if (length === 0) {
      shown += `${visibleText(bytes.subarray(textStart, at))}\\x${hex(bytes[at] ?? 0, 2)}`;
      textStart = at + 1;
    }
    at += length || 1;
  }
  return shown + visibleText(bytes.subarray(textStart));
}

/** Its first `longest` characters, with a mark where more is left out. */
export function clipped(text: string, longest = LONGEST_QUOTE): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}
