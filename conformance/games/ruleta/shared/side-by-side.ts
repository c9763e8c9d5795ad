import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import type { RuletaScene } from '../bench.js';

/** The letter was played, on the game's own panel, and revealed none but these. */
export function showsOnly(answer: Answer, letters: ReadonlySet<string>): boolean {
  const foreign = answer.gains.some((cell) => !letters.has(fold(cell)));
  const reshaped = !answer.panel && answer.letterOutcome === 'hit';
  return answer.played && !foreign && !reshaped;
}

/**
 * Whether a game goes on when an older one ends. Servers close the gap in their arrays and keep the indexes
 * that they had, and die of one that points past the end. So a third game fills that place before the move.
 */
export const keepsGamesApart: RuletaScene<boolean> = async (bench) => {
  const [first, second] = await bench.members(2);
  const older = await bench.soloGame(first);
  const game = await bench.soloGame(second);
  const isPlain = showsOnly(await game.play('n'), game.tried);
  await bench.dismiss(older.client);
  const newer = await bench.soloGame();
  await newer.play('s');
  const after = await game.play('r');
  const mayBeAMiss = after.missing === 'silent' && bench.remote.habits.silentOnMiss;
  if (showsOnly(after, game.tried) || !isPlain || mayBeAMiss) return true;
  // The two may now share one place, which only one of them could give back.
  for (const { client } of [game, newer]) bench.remote.parked.add(client);
  return false;
};
