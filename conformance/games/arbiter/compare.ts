// Holds the events that one client got against those that it was due.
import type { Line } from '../../../protocol/arbiter/lines.js';
import { ANY, type Due } from './model/post.js';

/** Kinds whose lines the protocol puts in no order among themselves. */
const UNORDERED = ['PLAYER', 'MAY', 'PEER', 'TABLE', 'EVENT', 'LEFT'];
/** Kinds that the protocol gives no exact place among the others. */
const FLOATING = ['REFUSED', 'GROUP'];

export interface Difference {
  readonly how: 'missing' | 'different' | 'extra' | 'order';
  readonly kind: string;
  readonly due?: Due;
  readonly got?: Line;
}

/** Without the asterisk. */
export function eventWords({ raw }: Line): string[] {
  return raw
    .split(' ')
    .filter((word) => word !== '')
    .slice(1);
}

/** Options and the seats of an END may come in any order. */
function canonical(words: readonly string[]): readonly string[] {
  const fixed = { GAME: 2, SEATED: 4, TABLE: 6, END: 2 }[words[0] ?? ''];
  return fixed === undefined ? words : [...words.slice(0, fixed), ...words.slice(fixed).sort()];
}

/** Lines of one family can stand in each other's place. */
function familyOf([kind = '', what]: readonly string[]): string {
  if (kind === 'EVENT') return what === 'shown' ? 'shown' : kind;
  return kind === 'END' ? 'TURN' : kind;
}

function kindOf({ text }: Due): string {
  return text.split(' ', 1)[0] ?? '';
}

export function differences(dues: readonly Due[], lines: readonly Line[]): Difference[] {
  if (dues.length === lines.length && dues.every(({ text }, at) => lines[at]?.raw === `* ${text}`)) return [];
  const got = lines.map((line) => ({ line, words: canonical(eventWords(line)), due: -1 }));
  const unmet: { due: Due; words: readonly string[] }[] = [];
  for (const optional of [false, true]) {
    for (const [at, due] of dues.entries()) {
      if ((due.optional ?? false) !== optional) continue;
      const words = canonical(due.text.split(' '));
      const fits = (word: string, place: number): boolean => words[place] === ANY || words[place] === word;
      const found = got.find(
        (each) => each.due < 0 && each.words.length === words.length && each.words.every(fits),
      );
      if (found) found.due = at;
      else if (!optional) unmet.push({ due, words });
    }
  }
  const spare = got.filter(({ due }) => due < 0);
  const found = unmet.map(({ due, words }): Difference => {
    const at = spare.findIndex((each) => familyOf(each.words) === familyOf(words));
    const [other] = at < 0 ? [] : spare.splice(at, 1);
    return other
      ? { how: 'different', kind: kindOf(due), due, got: other.line }
      : { how: 'missing', kind: kindOf(due), due };
  });
  found.push(
    ...spare.map(({ line, words }): Difference => ({ how: 'extra', kind: words[0] ?? '', got: line })),
  );
  return found.length > 0 || got.some(({ due }) => dues[due]?.optional) ? found : disorder(dues, got);
}

function disorder(dues: readonly Due[], got: readonly { line: Line; due: number }[]): Difference[] {
  const placed = got.filter(({ line }) => !FLOATING.includes(line.kind));
  const inOrder = placed.toSorted((a, b) => a.due - b.due);
  for (const [at, { line, due: index }] of placed.entries()) {
    const expected = inOrder[at];
    const due = dues[expected?.due ?? -1];
    if (
      !due ||
      expected?.due === index ||
      (expected?.line.kind === line.kind && UNORDERED.includes(line.kind))
    )
      continue;
    return [{ how: 'order', kind: kindOf(due), due, got: line }];
  }
  return [];
}
