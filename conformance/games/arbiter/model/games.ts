import type { Options } from '../../../../protocol/arbiter/lines.js';
import type { GameName } from '../rubric.js';
import { InARow } from './in-a-row.js';
import type { Game } from './match.js';
import { Memory } from './memory.js';
import { Rps } from './rps.js';

function common(mostPlayers: number): Game['ranges'] {
  return {
    players: { least: 2, most: mostPlayers, usual: 2 },
    clock: { least: 0, most: 3600, usual: 120 },
    vote: { least: 1, most: 3600, usual: 20 },
  };
}

export const GAMES: Readonly<Record<GameName, Game>> = {
  rps: {
    name: 'rps',
    ranges: { ...common(2), rounds: { least: 1, most: 1000, usual: 3 } },
    isOpen: false,
    brief: { rounds: 3 },
    start: ({ rounds = 3 }) => new Rps(rounds),
  },
  connect4: {
    name: 'connect4',
    ranges: common(2),
    isOpen: false,
    brief: {},
    start: () => new InARow(2, { rows: 6, columns: 7, line: 4, gravity: true }),
  },
  memory: {
    name: 'memory',
    ranges: { ...common(16), size: { least: 2, most: 8, step: 2, usual: 4 } },
    isOpen: false,
    brief: { size: 4 },
    start: ({ players = 2, size = 4 }) => new Memory(players, size),
  },
  morpion: {
    name: 'morpion',
    ranges: { ...common(8), size: { least: 5, most: 25, usual: 15 } },
    isOpen: true,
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
