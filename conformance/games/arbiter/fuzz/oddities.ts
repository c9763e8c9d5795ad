// Ways to spoil a command, in the notation of scripts.
import fc from 'fast-check';
import { LINE_LIMIT } from '../../../../protocol/arbiter/figures.js';
import { weighted } from '../../../engine/fuzz/random.js';
import { fill, SEAMS } from '../../../engine/fuzz/script.js';

export type Oddity = (command: string) => string;

const byte = (value: number): string => `\\x${value.toString(16).padStart(2, '0')}`;

const lengths = weighted(
  [6, fc.integer({ min: LINE_LIMIT - 2, max: LINE_LIMIT + 3 })],
  [2, fc.integer({ min: 17, max: 300 })],
  [1, fc.constantFrom(256, 512, 1024, 1025, 4097, 20_000)],
);
const fillers = fc.constantFrom('x', '9', 'ñ', '€', '😀', byte(0x20), 'a b');
const controls = fc.constantFrom(0, 1, 8, 9, 11, 12, 27, 28, 127).map(byte);
const brokenUtf8 = fc.constantFrom('\\xff', '\\xc3', '\\xe2\\x82', '\\xc0\\xaf', '\\xed\\xa0\\x80', '\\x80');
const words = weighted(
  [
    3,
    fc.constantFrom(
      '0',
      '-1',
      '00',
      '+1',
      '1.5',
      '1e1',
      '0x1',
      '65536',
      '2147483648',
      '4294967297',
      '9'.repeat(25),
      'NaN',
    ),
  ],
  [
    3,
    fc.constantFrom(
      '%s%n',
      '"',
      "'",
      '*',
      '.',
      '=',
      'a=',
      '=1',
      'players=',
      'size=-4',
      'clock=1=1',
      'null',
      '__proto__',
      'ñ',
      '²',
      '٣',
      'yes',
    ),
  ],
  [1, fc.stringMatching(/^[!-[\]-z]{1,12}$/)],
  [1, controls],
  [1, brokenUtf8],
);

/** Changes the words of a command, at one of its places. */
function reworded(change: (all: string[], at: number, word: string) => string[]): fc.Arbitrary<Oddity> {
  return fc.tuple(fc.nat(), words).map(([place, word]) => (command) => {
    const all = command.split(' ');
    return change(all, all.length - 1 - (place % all.length), word).join(' ');
  });
}

/** Puts a piece inside the command's first word, or after it. */
function inserted(pieces: fc.Arbitrary<string>): fc.Arbitrary<Oddity> {
  return fc.tuple(fc.nat(4), pieces).map(
    ([at, piece]) =>
      (command) =>
        command.slice(0, at) + piece + command.slice(at),
  );
}

export const spoilings: fc.Arbitrary<Oddity> = weighted(
  [4, reworded((all, at, word) => all.with(at, word))],
  [2, reworded((all, _, word) => [...all, word])],
  [2, reworded((all, at, word) => all.with(at, `${all[at]}${word}`))],
  [1, reworded((all, at) => all.toSpliced(at, 1))],
  [1, inserted(fc.oneof(controls, brokenUtf8))],
  [1, fc.constant<Oddity>((command) => command.replace(/^\w+/, (verb) => verb.toLowerCase()))],
  [
    4,
    fc.tuple(fillers, lengths, fc.constantFrom('', ' ')).map(
      ([filler, length, gap]): Oddity =>
        (command) =>
          command + gap + fill(filler, length),
    ),
  ],
  [
    1,
    lengths.map(
      (length): Oddity =>
        (command) =>
          `${fill('x', length)} ${command}`,
    ),
  ],
);

/** These leave a command's meaning as it is. */
export const reframings: fc.Arbitrary<Oddity> = weighted(
  [1, inserted(fc.constant(SEAMS.pause))],
  [
    2,
    fc.constantFrom('PING', 'DANCE', 'CHAT 0').chain((other) =>
      fc.constantFrom<Oddity>(
        (command) => other + SEAMS.end + command,
        (command) => command + SEAMS.end + other,
      ),
    ),
  ],
  [
    2,
    fc.constantFrom('\\x0d', '\\x0d\\x0a', '\\x0a\\x0a').map(
      (end): Oddity =>
        (command) =>
          command + end,
    ),
  ],
  [2, fc.constant<Oddity>((command) => command.replaceAll(' ', '   '))],
);

export function isReframed(text: string): boolean {
  return plainer(text) !== text || text.includes(SEAMS.end) || /^(?:\\x20| )*$/.test(text);
}

/** The same command, framed as usual. */
export function plainer(text: string): string {
  return text
    .replace(/^(?:PING|DANCE|CHAT 0)\{end\}|\{end\}(?:PING|DANCE|CHAT 0)$|\{pause\}|(?:\\x0[ad])+$/g, '')
    .replace(/ {2,}/g, ' ');
}
