// Odd input for any protocol, in the notation of scripts.
import fc from 'fast-check';
import { weighted } from './random.js';
import { byte, expand, fill, LONGEST_MESSAGE, lengthOf, widthOf } from './script.js';

/** Sizes that students give to a buffer, or that a library gives for them. */
const SMALL_BUFFERS = [16, 20, 32, 50, 64, 80, 100, 128, 250, 256, 300, 350, 500, 512, 800, 1000, 1024];
const LARGE_BUFFERS = [2048, 4096, 8192, 16_384, 32_768, LONGEST_MESSAGE - 1];

/** What a message is filled with, in a script's notation. */
const FILLERS = {
  plain: ['x', 'x', 'X', 'bla ', '7'],
  wide: ['ñ', 'á', 'añ', '€', '😀'],
  blank: [' ', '\\x09', ' x'],
  marks: ['%s', '%n', '%x%d', "'", '"', '\\x5C', '-', ';', '(', '[', '*', '\\x7B', ':', ','],
  controls: ['\\x01', '\\x04', '\\x08', '\\x1B', '\\x7F', '\\x00', '\\x0D'],
  invalid: ['\\xFF', '\\xC3', '\\x80', '\\xE2\\x82', '\\xC0\\x80', '\\xED\\xA0\\x80'],
} as const;

/** Numbers that overflow or that only some languages read, and words that mean something to a library. */
const NUMBERS = `0 -1 00 +1 1.5 1e1 0x1 65536 2147483648 4294967297 ${'9'.repeat(25)} NaN`.split(' ');
const WORDS = `%s%n " ' * . = a= =1 null __proto__ ñ ² ٣ yes`.split(' ');
const CONTROLS = [0, 1, 8, 9, 11, 12, 27, 28, 127].map(byte);
/** As long as a name that the bench invents. */
const SYMBOL_STAND_IN = 'xxxxxxx';

/** Turns a command into an odd message. */
export type Mutation = (command: string) => string;

export interface Padding {
  readonly filler: string;
  /** In characters, or in bytes where `inBytes`. */
  readonly length: number;
  readonly inBytes: boolean;
}

function around(sizes: readonly number[], below: number, above: number): fc.Arbitrary<number> {
  return fc
    .tuple(fc.constantFrom(...sizes), fc.integer({ min: -below, max: above }))
    .map(([size, step]) => size + step);
}

/** `gentle` keeps to printable text of a few kilobytes. */
export function paddings(limit: number, gentle: boolean): fc.Arbitrary<Padding> {
  const rough = gentle ? 0 : 1;
  const of = (kind: keyof typeof FILLERS): fc.Arbitrary<string> => fc.constantFrom(...FILLERS[kind]);
  return fc.record({
    filler: weighted(
      [10, of('plain')],
      [5, of('wide')],
      [2, of('blank')],
      [3, of('marks')],
      [rough, of('controls')],
      [rough, of('invalid')],
    ),
    length: weighted(
      [12, around([limit], 1, 1)],
      [4, around([limit], 5, 5)],
      [8, around(SMALL_BUFFERS, 1, 1)],
      [3, fc.integer({ min: 0, max: 2 * limit })],
      [3, fc.integer({ min: 0, max: 14 })],
      [rough, around(LARGE_BUFFERS, 1, 1)],
    ),
    inBytes: fc.boolean(),
  });
}

/** `start`, and then the filler up to the padding's length. */
export function padded(start: string, { filler, length, inBytes }: Padding): string {
  const before = lengthOf(expand(start, () => SYMBOL_STAND_IN));
  const width = inBytes ? widthOf(filler) : 1;
  return (
    start + fill(filler, length <= before ? before + length : before + Math.ceil((length - before) / width))
  );
}

/** Puts a piece among the first letters of a command, and never inside a symbol or a byte. */
export function insertions(pieces: fc.Arbitrary<string>): fc.Arbitrary<Mutation> {
  return fc.tuple(fc.nat(4), pieces).map(([place, piece]) => (command) => {
    const at = Math.min(place, command.search(/\W|$/));
    return command.slice(0, at) + piece + command.slice(at);
  });
}

/** For a protocol of words. `ownWords` are more that are worth trying in it. */
export function mutations(
  padding: fc.Arbitrary<Padding>,
  ownWords: readonly string[] = [],
): fc.Arbitrary<Mutation> {
  const badBytes = fc.constantFrom(...CONTROLS, ...FILLERS.invalid);
  const words = weighted(
    [3, fc.constantFrom(...NUMBERS)],
    [3, fc.constantFrom(...WORDS, ...ownWords)],
    [1, fc.stringMatching(/^[!-[\]-z]{1,12}$/)],
    [2, badBytes],
  );
  const reworded = (change: (all: string[], at: number, word: string) => string[]): fc.Arbitrary<Mutation> =>
    fc.tuple(fc.nat(), words).map(([place, word]) => (command) => {
      const all = command.split(' ');
      return change(all, all.length - 1 - (place % all.length), word).join(' ');
    });
  const withPadding = (change: (command: string, pad: Padding) => string): fc.Arbitrary<Mutation> =>
    padding.map((pad) => (command) => change(command, pad));
  return weighted(
    [4, reworded((all, at, word) => all.with(at, word))],
    [2, reworded((all, _, word) => [...all, word])],
    [2, reworded((all, at, word) => all.with(at, `${all[at]}${word}`))],
    [1, reworded((all, at) => all.toSpliced(at, 1))],
    [1, insertions(badBytes)],
    [1, fc.constant<Mutation>((command) => command.replace(/^\w+/, (verb) => verb.toLowerCase()))],
    [1, withPadding(padded)],
    [2, withPadding((command, pad) => padded(command, { ...pad, filler: ' ' }))],
    [3, withPadding((command, pad) => padded(`${command} `, pad))],
    [1, withPadding((command, pad) => `${padded('', pad)} ${command}`)],
  );
}
