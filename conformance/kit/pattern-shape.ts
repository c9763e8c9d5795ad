// Spells a simple regular expression out, for a reader who does not know them.
import type { Text } from '../../text/messages.js';

const ANYTHING = { en: '…', es: '…' };
const same = (text: string): Text => ({ en: text, es: text });

/** Each piece that can be spelt, tried in order. None may be followed by a repetition that it does not hold. */
const PIECES: readonly (readonly [RegExp, (piece: string) => Text])[] = [
  [/^(\\d|\[0-9\])\+/, () => ({ en: '<number>', es: '<número>' })],
  [/^(\\d|\[0-9\])(?!\+)/, () => ({ en: '<digit>', es: '<dígito>' })],
  [/^(\\w|\\S|\[a-z\])\+/, () => ({ en: '<word>', es: '<palabra>' })],
  [/^\.[*+]/, () => ANYTHING],
  [/^(\\s\+?| \+)/, () => same(' ')],
  [/^(\((\?:|\?<\w+>)?|\)|\\b)/, () => same('')],
  [/^\\\W/, (piece) => same(piece.slice(1))],
  [/^[^\\^$.*+?|[\]{}]/, same],
];

/** `/^4\d\d /` is "4<digit><digit> …". Undefined for a pattern with choices or counts. */
export function shapeOf({ source }: RegExp): Text | undefined {
  const isAnchored = /(?<!\\)(\\\\)*\$$/.test(source);
  const pieces: Text[] = source.startsWith('^') ? [] : [ANYTHING];
  for (let rest = source.slice(1 - pieces.length, isAnchored ? -1 : undefined); rest !== ''; ) {
    const [form, spell] = PIECES.find(([each]) => each.test(rest)) ?? [];
    const piece = form?.exec(rest)?.[0];
    if (!piece || !spell) return undefined;
    pieces.push(spell(piece));
    rest = rest.slice(piece.length);
  }
  if (!isAnchored) pieces.push(ANYTHING);
  const spelt = (language: keyof Text): string =>
    pieces
      .map((piece) => piece[language])
      .join('')
      .replace(/…+/g, '…');
  return { en: spelt('en'), es: spelt('es') };
}
