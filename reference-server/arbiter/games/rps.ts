import type { Game } from '../../../protocol/arbiter/rules.js';

const BEATS: Readonly<Record<string, string>> = { rock: 'scissors', paper: 'rock', scissors: 'paper' };

interface Tally {
  readonly played: number;
  readonly scores: readonly number[];
}

export const rps: Game<Tally, 'rounds'> = {
  name: 'rps',
  seats: { min: 2, max: 2 },
  options: { rounds: { default: 3, min: 1, max: 1000 } },
  rules: ({ rounds }) => ({
    start: () => ({ played: 0, scores: [0, 0] }),
    toMove: ({ played }) => (played < rounds ? [0, 1] : []),
    legal: () => Object.keys(BEATS),
    play({ played, scores }, moves) {
      const wins = (seat: number): boolean => BEATS[moves.get(seat) ?? ''] === moves.get(1 - seat);
      return {
        state: { played: played + 1, scores: scores.map((score, seat) => score + Number(wins(seat))) },
      };
    },
    view: ({ played }) => [`round ${played} ${rounds}`],
    scores: ({ scores }) => scores,
  }),
};
