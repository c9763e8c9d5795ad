import fc from 'fast-check';
import { drawn } from '../../../kit/fuzz.js';
import type { State } from '../states.js';
import { type Recipe, recipes, type Shape, sending } from './messages.js';
import { type Action, type Setting, sequences } from './sequences.js';
import type { RuletaScript } from './session.js';
import type { Command } from './syntax.js';

/** Not the run's seed: a grade must not change from one run to the next. This one draws every kind of refused login. */
const SEED = 19;
const DRAWN_MESSAGES = 2;

/** The parts of a server that scripts rest on. Each rests on the one before too. */
export type Area = 'accounts' | 'solo' | 'table';

const MOVES: readonly Action[] = ['consonant', 'vowel', 'solve', 'junk'];
const ACCESS: readonly Action[] = ['register', 'user', 'user', 'password', 'password', 'quit'];

const SETTINGS: Readonly<Record<Area, { readonly count: number; readonly setting: Setting }>> = {
  accounts: {
    count: 3,
    setting: {
      start: 'guest',
      clients: 2,
      actions: [...ACCESS, 'register', 'solo', 'consonant', 'junk'],
      games: [],
      steps: { least: 16, most: 16 },
    },
  },
  solo: {
    count: 2,
    setting: {
      start: 'solo',
      clients: 1,
      actions: [...MOVES, 'consonant', 'solo'],
      games: ['solo'],
      steps: { least: 22, most: 22 },
    },
  },
  table: {
    count: 2,
    setting: {
      start: 'on-turn',
      clients: 3,
      actions: ['consonant', 'consonant', 'vowel', 'junk', 'solo'],
      games: ['group'],
      steps: { least: 14, most: 14 },
    },
  },
};

/** `step` counts from the limit. */
type Sure = readonly [shape: Shape, command: Command, filler: string, step: number];

/** What a draw this small must not leave to chance: each argument that a server copies, on each side of the limit. */
const BATCHES: readonly (readonly [Area, State, readonly Sure[]])[] = [
  [
    'accounts',
    'guest',
    [
      ['argument', 'user', 'x', -3],
      ['junk', 'user', 'x', 0],
      ['argument', 'user', 'x', 1],
      ['cut-character', 'user', 'x', 0],
      ['argument', 'register', 'x', 60],
    ],
  ],
  [
    'accounts',
    'named',
    [
      ['argument', 'password', 'x', -3],
      ['argument', 'password', 'ñ', 1],
    ],
  ],
  ['accounts', 'lobby', [['tail', 'quit', 'X', 0]]],
  [
    'solo',
    'solo',
    [
      ['argument', 'consonant', '7', -3],
      ['argument', 'vowel', '7', 1],
      ['argument', 'solve', 'ñ', -3],
      ['tail', 'consonant', 'X', 0],
      ['argument', 'solve', 'x', 60],
    ],
  ],
  [
    'table',
    'off-turn',
    [
      ['argument', 'solve', 'x', -3],
      ['tail', 'quit', 'X', 0],
    ],
  ],
  [
    'table',
    'on-turn',
    [
      ['argument', 'consonant', '7', 1],
      ['argument', 'solve', 'x', -3],
    ],
  ],
];

export function sequenceScripts(area: Area): RuletaScript[] {
  const { count, setting } = SETTINGS[area];
  return Array.from({ length: count }, (_, at) => drawn(sequences(setting), SEED + at));
}

export function messageScripts(area: Area, limit: number): Iterable<RuletaScript>[] {
  return BATCHES.filter(([own]) => own === area).map(([, state, sure], at) => {
    const fixed = sure.map(
      ([shape, command, filler, step]): Recipe => ({
        shape,
        command,
        padding: { filler, length: limit + step, inBytes: false },
      }),
    );
    const size = { minLength: DRAWN_MESSAGES, maxLength: DRAWN_MESSAGES };
    const random = drawn(fc.array(recipes(state, limit, true), size), SEED + at);
    // The last of the fixed ones may end a game that is dear to set up again.
    return sending(state, [...fixed.slice(0, -1), ...random, ...fixed.slice(-1)], state === 'guest');
  });
}
