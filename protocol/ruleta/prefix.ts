export interface Prefix {
  readonly text: string;
  readonly says: 'ok' | 'err';
}

// A signed prefix may stand anywhere: where messages have no terminator, one runs into the next.
const SIGNED =
  /\+ ?[O0o][Kk](?![a-zñáéíóú])[.:!,]?|[-–—?] ?(?:Ok|OK|Err(?:or)?|ERR(?:OR)?)(?![a-zñáéíóú])[.:!,]?|[-–—]err(?:or)?(?:[.:]|(?= [a-z]{2}))/g;
const UNSIGNED =
  /^\W{0,3}?\[?(?:[O0][Kk]|ok|Err(?:or)?|ERR(?:OR)?|err)(?:\]|[-+.:!]|$)|^\s*(?:OK|ok|ERR(?:OR)?|err)(?= )/;

/** Such as `[Servidor]`, or a prompt. */
const TAG = /^\s*(?:\[[^\]]{1,20}\]:?|[^\s>]{1,20} ?>+|servidor:|server:)\s*/i;

export interface Segment {
  readonly prefix: Prefix | undefined;
  readonly text: string;
}

/** Cuts a line, with its panels already taken out, at each prefix. */
export function splitAtPrefixes(line: string): Segment[] {
  const marks = [...line.matchAll(SIGNED)].map((match) => ({ text: match[0], at: match.index }));
  const start = UNSIGNED.test(line) ? 0 : (TAG.exec(line)?.[0].length ?? 0);
  const unsigned = UNSIGNED.exec(line.slice(start))?.[0];
  if (unsigned && (marks[0]?.at ?? line.length) >= start + unsigned.length)
    marks.unshift({ text: unsigned, at: start });

  const segments: Segment[] = marks.map(({ text, at }, index) => ({
    prefix: { text: text.trim(), says: /k/i.test(text) ? 'ok' : 'err' },
    text: line.slice(at + text.length, marks[index + 1]?.at),
  }));
  const before = line.slice(0, marks[0]?.at);
  return before.trim() ? [{ prefix: undefined, text: before }, ...segments] : segments;
}

export type PrefixSpelling = 'standard' | 'zero' | 'en-dash' | 'no-stop' | 'other-case';

/** Undefined for a prefix that the statement gives no ground for. */
export function spellingOf({ text }: Prefix): PrefixSpelling | undefined {
  if (/^(?:\+Ok|-Err)\.$/.test(text)) return 'standard';
  if (text === '+0k.') return 'zero';
  // A `?` is what is left of the en dash on a server whose output cannot encode it.
  if (/^[–?]Err\.$/.test(text)) return 'en-dash';
  if (/^(?:\+[O0]k|[-–]Err)$/.test(text)) return 'no-stop';
  return /^(?:\+[o0]k|[-–]err)\.?$/i.test(text) ? 'other-case' : undefined;
}
