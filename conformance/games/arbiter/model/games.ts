import type { Options } from '../../../../protocol/arbiter/lines.js';
import type { GameName } from '../rubric.js';
import { InARow } from './in-a-row.js';
import type { Game, Range } from './match.js';
import { Memory } from './memory.js';
import { Rps } from './rps.js';

export function commonRanges(most: number, least = 2): Record<'players' | 'clock' | 'vote', Range> {
  return {
    players: { least, most, usual: least },
    clock: { least: 0, most: 3600, usual: 120 },
    vote: { least: 1, most: 3600, usual: 20 },
  };
}

const CLOSED = { traits: ['no-late-players'], isOpen: false, outlivesLeaving: false } as const;

export const GAMES: Readonly<Record<GameName, Game>> = {
  rps: {
    name: 'rps',
    ranges: { ...commonRanges(2), rounds: { least: 1, most: 1000, usual: 3 } },
    ...CLOSED,
    brief: { rounds: 3 },
    start: ({ rounds = 3 }) => new Rps(rounds),
  },
  connect4: {
    name: 'connect4',
    ranges: commonRanges(2),
    ...CLOSED,
    brief: {},
    start: () => new InARow(2, { rows: 6, columns: 7, line: 4, gravity: true }),
  },
  memory: {
    name: 'memory',
    ranges: { ...commonRanges(16), size: { least: 2, most: 8, step: 2, usual: 4 } },
    ...CLOSED,
    traits: ['no-late-players', 'many-seats'],
    brief: { size: 4 },
    announces: (text) => /^(?:shown|pair|miss)\b/.test(text),
    start: ({ players = 2, size = 4 }) => new Memory(players, size),
  },
  morpion: {
    name: 'morpion',
    ranges: { ...commonRanges(8), size: { least: 5, most: 25, usual: 15 } },
    traits: ['many-seats', 'late-players', 'leaving'],
    isOpen: true,
    outlivesLeaving: true,
    brief: { size: 7 },
    start: ({ players = 2, size = 15 }) =>
      new InARow(players, { rows: size, columns: size, line: 5, gravity: false }),
  },
};

export function usualOptions({ ranges }: Game): Options {
  return Object.fromEntries(Object.entries(ranges).map(([key, { usual }]) => [key, usual]));
}

export function optionWords(options: Options): string[] {
  return Object.entries(options).map(([key, value]) => `${key}=${value}`);
}
