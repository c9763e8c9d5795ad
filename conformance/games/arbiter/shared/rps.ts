import type { Bench } from '../bench.js';

export async function playsRounds(bench: Bench, ...rounds: string[]): Promise<void> {
  bench.needs('SCORES', 'END');
  await (await bench.match({ rounds: rounds.length })).play(rounds.flatMap((round) => round.split(' ')));
}
