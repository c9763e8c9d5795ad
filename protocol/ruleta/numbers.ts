import type { Line, Reply } from './reply.js';

export type Label = 'score' | 'wins' | 'losses' | 'other';

/** A whole number in a reply, with what the words next to it say it counts. */
export interface Count {
  readonly value: number;
  readonly label: Label | undefined;
}

const SPEAKS_OF_A_SCORE = /punt|\bpts?\b|point|score|saldo/;

/** As a vowel is refused to one who cannot pay. */
export const SPEAKS_OF_FUNDS =
  /punt|\bpts\b|point|saldo|dinero|suficient|fondos|credit|euros|cuesta|coste|precio|\bcosts?\b|money|afford/;

const LABELS: readonly (readonly [Label, RegExp])[] = [
  [
    'other',
    /intent|attempt|tries|letras?\b|veces|aparicion|jugadas|played|jugador$|player$|caracter|\bmax|\bmin/,
  ],
  [
    'losses',
    /fall|perdid|derrota|\blos(?:s|t|es)|error|incorrect|no (?:acert|resuelt|adivin)|sin resolver|defeat|fail/,
  ],
  ['wins', /acier|acert|ganad[ao]s|victoria|\bwins?\b|\bwon\b|resuelt|correct|solved|adivin/],
  ['score', SPEAKS_OF_A_SCORE],
];

function labelOf(words: string): Label | undefined {
  return LABELS.find(([, pattern]) => pattern.test(words))?.[0];
}

function countsOf({ plain }: Line): Count[] {
  // Percentages, times and menu numbers count nothing.
  const text = plain
    .replace(/\d+(?:[.,]\d+)? ?%|\d+:\d\d:\d\d|^\W*\d[.)] (?=[a-z])/g, ' ')
    .replace(/\bcero\b/g, '0');
  const parts = text.split(/((?:(?<=[ :=(])-)?\d+)/);
  const endsInLabel = labelOf(firstWords(parts.at(-1) ?? '')) !== undefined;
  const [opening = '', , afterFirst = ''] = parts;
  // The first number has only a label after it, and the last has words after it too.
  const isEachNamedAfter =
    !text.includes(':') &&
    !labelOf(lastWords(opening)) &&
    !!labelOf(firstWords(afterFirst)) &&
    /[a-z]/.test(parts.at(-1) ?? '');
  const counts: Count[] = [];
  for (let at = 1; at < parts.length; at += 2) {
    const before = parts[at - 1] ?? '';
    const isTaken = isEachNamedAfter && before.trim().split(' ').length <= 2;
    const leading = isTaken ? undefined : labelOf(lastWords(before));
    const trailing = labelOf(firstWords(parts[at + 1] ?? ''));
    // "Aciertos: 3 Fallos: 2" names each number before it, and "3 aciertos, 2 fallos" after it.
    const namedBefore =
      /[:=]\s*$/.test(before) || !(endsInLabel || /^ ?\w+(?: \w+)?[,.;)]/.test(parts[at + 1] ?? ''));
    counts.push({
      value: Number(parts[at]),
      label: namedBefore ? (leading ?? trailing) : (trailing ?? leading),
    });
  }
  return counts;
}

function lastWords(text: string): string {
  const clause =
    text
      .replace(/[\s:=+(-]+$/, '')
      .split(/[,.;:|/(]/)
      .at(-1) ?? '';
  return clause.trim().split(' ').slice(-3).join(' ');
}

function firstWords(text: string): string {
  const [clause = ''] = text.split(/[,.;|/)]/);
  return clause.includes(':') ? '' : clause.trim().split(' ').slice(0, 2).join(' ');
}

export function countsIn(reply: Reply): Count[] {
  return reply.lines.flatMap(countsOf);
}

/** As points are in the statement, and as a count of anything else seldom is. */
function isRound(value: number): boolean {
  return value % 5 === 0 && value !== 5;
}

/** The numbers that could be points: labelled so, or unlabelled and round. Where any may be, the line must tell. */
export function scoresIn(reply: Reply): number[] {
  return reply.lines.flatMap((line) => {
    const mayBeAny = reply.hasOddPoints && (line.names.length > 0 || SPEAKS_OF_A_SCORE.test(line.plain));
    return countsOf(line)
      .filter(
        ({ value, label }) => label === 'score' || (label === undefined && (mayBeAny || isRound(value))),
      )
      .map(({ value }) => value);
  });
}

/** Takes each of `taken` out of `values` once. Undefined if one is not there. */
export function without(values: readonly number[], taken: readonly number[]): number[] | undefined {
  const rest = [...values];
  for (const value of taken) {
    if (!rest.includes(value)) return undefined;
    rest.splice(rest.indexOf(value), 1);
  }
  return rest;
}
