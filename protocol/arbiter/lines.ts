// Reads one line from an arbiter.

export type Options = Readonly<Record<string, number>>;

export type Reply =
  { readonly kind: 'ok' } | { readonly kind: 'err'; readonly code: string; readonly reason: string };

export type Event =
  | { readonly kind: 'HELLO' | 'BYE' | 'VIEW' | 'EVENT' | 'MAY'; readonly text: string }
  | { readonly kind: 'GAME'; readonly game: string; readonly options: Options }
  | {
      readonly kind: 'TABLE';
      readonly table: number;
      readonly game: string;
      readonly phase: string;
      readonly seated: number;
      readonly name: string;
      readonly options: Options;
    }
  | {
      readonly kind: 'SEATED';
      readonly table: number;
      readonly game: string;
      readonly seat: number;
      readonly options: Options;
    }
  | { readonly kind: 'PLAYER'; readonly seat: number; readonly name: string; readonly mark: string }
  | { readonly kind: 'WAITING'; readonly missing: number }
  | { readonly kind: 'START' }
  | { readonly kind: 'SCORES'; readonly scores: readonly number[] }
  | { readonly kind: 'TURN'; readonly seats: readonly number[] }
  | { readonly kind: 'END'; readonly how: string; readonly seats: readonly number[] }
  | { readonly kind: 'MOVED'; readonly seat: number; readonly move: string }
  | { readonly kind: 'LEFT'; readonly seat: number; readonly why: string }
  | { readonly kind: 'ASKING'; readonly table: number }
  | { readonly kind: 'BALLOT'; readonly name: string; readonly mark: string }
  | { readonly kind: 'REFUSED'; readonly name: string }
  | {
      readonly kind: 'PEER';
      readonly seat: number;
      readonly name: string;
      readonly address: string;
      readonly port: number;
    }
  | { readonly kind: 'GROUP'; readonly address: string; readonly port: number };

/** `unknown` is an event of some other kind, `malformed` a known one with the wrong words, and `noise` no line of the protocol. */
export type Unreadable = { readonly kind: 'unknown' | 'malformed' | 'noise' };

export type Line = (Reply | Event | Unreadable) & { readonly raw: string };

class Malformed extends Error {}

/** An event's words, taken from the left. */
class Words {
  constructor(private readonly left: string[]) {}

  word(): string {
    const word = this.left.shift();
    if (word === undefined) throw new Malformed();
    return word;
  }

  number(): number {
    return numberIn(this.word());
  }

  text(): string {
    return this.left.join(' ');
  }

  numbers(): number[] {
    return this.left.map(numberIn);
  }

  options(): Options {
    return Object.fromEntries(
      this.left.map((word) => [word.split('=', 1)[0], numberIn(word.replace(/^[^=]+=|.*/, ''))]),
    );
  }
}

function numberIn(word: string): number {
  if (!/^-?\d{1,15}(?:\.\d+)?$/.test(word)) throw new Malformed();
  return Number(word);
}

function eventOf(kind: string, w: Words): Event | Unreadable {
  switch (kind) {
    case 'HELLO':
    case 'BYE':
    case 'VIEW':
    case 'EVENT':
    case 'MAY':
      return { kind, text: w.text() };
    case 'GAME':
      return { kind, game: w.word(), options: w.options() };
    case 'TABLE':
      return {
        kind,
        table: w.number(),
        game: w.word(),
        phase: w.word(),
        seated: w.number(),
        name: w.word(),
        options: w.options(),
      };
    case 'SEATED':
      return { kind, table: w.number(), game: w.word(), seat: w.number(), options: w.options() };
    case 'PLAYER':
      return { kind, seat: w.number(), name: w.word(), mark: w.word() };
    case 'WAITING':
      return { kind, missing: w.number() };
    case 'START':
      return { kind };
    case 'SCORES':
      return { kind, scores: w.numbers() };
    case 'TURN':
      return { kind, seats: w.numbers() };
    case 'END':
      return { kind, how: w.word(), seats: w.numbers() };
    case 'MOVED':
      return { kind, seat: w.number(), move: w.text() };
    case 'LEFT':
      return { kind, seat: w.number(), why: w.word() };
    case 'ASKING':
      return { kind, table: w.number() };
    case 'BALLOT':
      return { kind, name: w.word(), mark: w.word() };
    case 'REFUSED':
      return { kind, name: w.word() };
    case 'PEER':
      return { kind, seat: w.number(), name: w.word(), address: w.word(), port: w.number() };
    case 'GROUP':
      return { kind, address: w.word(), port: w.number() };
    default:
      return { kind: 'unknown' };
  }
}

/** A reply with a slip in its prefix is still read, so that the slip can be charged once. */
export function readLine(raw: string): Line {
  if (raw === '+Ok.') return { kind: 'ok', raw };
  const [first = '', second = '', ...rest] = raw.split(' ').filter((word) => word !== '');
  if (/^(?:\+[a-z]|ok\b)/i.test(first)) return { kind: 'ok', raw };
  if (/^(?:-[a-z]|err(?:or)?\b)/i.test(first))
    return { kind: 'err', code: second, reason: rest.join(' '), raw };
  if (first !== '*') return { kind: 'noise', raw };
  try {
    return Object.assign(eventOf(second, new Words(rest)), { raw });
  } catch (error) {
    if (error instanceof Malformed) return { kind: 'malformed', raw };
    throw error;
  }
}

export function isReply(line: Line): line is Line & Reply {
  return line.kind === 'ok' || line.kind === 'err';
}
