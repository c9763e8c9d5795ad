import fc from 'fast-check';
import { weighted } from './random.js';
import { LONGEST_MESSAGE } from './script.js';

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
