import { type Encoding, encode } from '../../../protocol/encoding.js';
import { toJavaUtf } from './java-utf.js';

/** One line of a script: a client, and a message in the notation below or one of the `ACTS`. */
export interface Step {
  readonly who: string;
  readonly text: string;
}

export const CLIENTS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** What a client can do besides sending. It connects by itself before its first message. */
export const ACTS = { connect: '{connect}', close: '{close}', reset: '{reset}' } as const;
/** Inside a message: the rest goes in a later write, or is a second message in the same write. */
export const SEAMS = { pause: '{pause}', end: '{end}' } as const;

/** The most that Java's `writeUTF` can frame. */
export const LONGEST_MESSAGE = 65_535;

/**
 * Text may hold `\xHH` for any byte. `{name}` is a symbol, and `{x..200}` repeats `x` until the
 * message has 200 characters.
 */
export type Piece =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'symbol'; readonly name: string }
  | { readonly kind: 'fill'; readonly text: string; readonly upTo: number };

const PIECE = /\{([^{}]+)\.\.(\d+)\}|\{(\w+)\}|[^{]+|\{/g;
/** A byte that is no character is kept as a lone surrogate, so that it counts as one. */
const RAW_BYTES = 0xdc00;
const RAW_BYTE = /([\udc80-\udcff])/u;

export function piecesOf(text: string): Piece[] {
  return [...text.matchAll(PIECE)].map(([whole, filler, upTo, name]): Piece => {
    if (filler !== undefined) return { kind: 'fill', text: filler, upTo: Number(upTo) };
    return name === undefined ? { kind: 'text', text: whole } : { kind: 'symbol', name };
  });
}

export function fill(text: string, upTo: number): string {
  return `{${text}..${upTo}}`;
}

export function textOf(pieces: readonly Piece[]): string {
  const written = (piece: Piece): string => {
    if (piece.kind === 'fill') return fill(piece.text, piece.upTo);
    return piece.kind === 'symbol' ? `{${piece.name}}` : piece.text;
  };
  return pieces.map(written).join('');
}

function unescaped(text: string): string {
  return text.replace(/\\x([\da-f]{2})/gi, (_, digits: string) => {
    const byte = Number.parseInt(digits, 16);
    return String.fromCharCode(byte < 0x80 ? byte : RAW_BYTES + byte);
  });
}

export function expand(text: string, symbol: (name: string) => string): string {
  return piecesOf(text).reduce((message, piece) => {
    if (piece.kind === 'symbol') return message + symbol(piece.name);
    if (piece.kind === 'text') return message + unescaped(piece.text);
    const unit = [...unescaped(piece.text)];
    const missing = Math.max(0, piece.upTo - lengthOf(message));
    const whole = unit.join('').repeat(Math.floor(missing / unit.length));
    return message + whole + unit.slice(0, missing % unit.length).join('');
  }, '');
}

export function lengthOf(message: string): number {
  return message.length - (message.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

export function bytesOf(message: string, encoding: Encoding | 'java'): Buffer {
  const written = (text: string): Buffer => (encoding === 'java' ? toJavaUtf(text) : encode(text, encoding));
  const parts = message.split(RAW_BYTE);
  return Buffer.concat(
    parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - RAW_BYTES) : written(part))),
  );
}

/** Bytes to a character of this filler, in UTF-8. */
export function widthOf(filler: string): number {
  const unit = unescaped(filler);
  return bytesOf(unit, 'utf-8').length / lengthOf(unit);
}

/** A space at either end is written as a byte, since editors and eyes lose it. */
export function lineOf({ who, text }: Step): string {
  return `${who}: ${text.replace(/^ | $/g, '\\x20')}`.trimEnd();
}

export function stepOf(line: string): Step | undefined {
  const [, who, text = ''] = /^([A-Z]):\s*(.*)$/s.exec(line.trim()) ?? [];
  return who === undefined ? undefined : { who, text };
}

/** The message without its fills. */
export function unpadded(text: string): string {
  return textOf(piecesOf(text).filter(({ kind }) => kind !== 'fill'));
}

export function byte(value: number): string {
  return `\\x${value.toString(16).padStart(2, '0').toUpperCase()}`;
}

export function isAct(text: string): boolean {
  return Object.values<string>(ACTS).includes(text);
}

export function isHangUp(text: string): boolean {
  return text === ACTS.close || text === ACTS.reset;
}

export function hasSeam(text: string): boolean {
  return Object.values(SEAMS).some((seam) => text.includes(seam));
}

/** No step holds it, and it marks a pause while a step is expanded. */
const PAUSE_MARK = '\ue000';

/** The writes of a step of a line protocol. The last lacks its line end. */
export function writesOf(text: string, lineEnd: string, symbol: (name: string) => string): string[] {
  const meaning = (name: string): string => (`{${name}}` === SEAMS.pause ? PAUSE_MARK : symbol(name));
  const lines = text.split(SEAMS.end).map((line) => expand(line, meaning));
  return lines.join(lineEnd).split(PAUSE_MARK);
}
