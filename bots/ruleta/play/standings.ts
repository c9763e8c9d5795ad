import { type GameRecord, ORIGINS, type Origin, type PlayerResult } from './record.js';

/** Means over the seats that a strategy played. A group game counts once for each seat. */
export interface Means {
  readonly games: number;
  readonly score: number;
  readonly attempts: number;
  /** Shares, from 0 to 1. */
  readonly solved: number;
  readonly won: number;
}

interface Standing extends Means {
  readonly strategy: string;
  /** Only the origins that came up. */
  readonly byOrigin: Readonly<Partial<Record<Origin, Means>>>;
}

function meansOf(results: readonly PlayerResult[]): Means {
  const mean = (field: Exclude<keyof Means, 'games'>): number =>
    results.reduce((sum, result) => sum + Number(result[field]), 0) / results.length;
  return {
    games: results.length,
    score: mean('score'),
    attempts: mean('attempts'),
    solved: mean('solved'),
    won: mean('won'),
  };
}

/** One for each of the strategies that finished a game, in the order given. */
export function standingsOf(games: readonly GameRecord[], strategies: readonly string[]): Standing[] {
  return [...new Set(strategies)].flatMap((strategy) => {
    const resultsIn = (some: readonly GameRecord[]): PlayerResult[] =>
      some.flatMap(({ players }) => players.filter((player) => player.strategy === strategy));
    const all = resultsIn(games);
    const byOrigin = ORIGINS.flatMap((origin) => {
      const results = resultsIn(games.filter((game) => game.origin === origin));
      return results.length > 0 ? [[origin, meansOf(results)] as const] : [];
    });
    return all.length > 0 ? [{ strategy, ...meansOf(all), byOrigin: Object.fromEntries(byOrigin) }] : [];
  });
}
