import type { Options } from '../../../../protocol/arbiter/lines.js';
import { blocked, defineTexts } from '../../../kit/engine.js';
import type { Bench } from '../bench.js';
import type { LiveMatch } from '../live-match.js';
import { Memory } from '../model/memory.js';

export const SIZE_WITH_SECRETS = 6;

const texts = defineTexts('arbiter.memory-cases', {
  unseen: {
    en: 'The server does not show the tiles that are opened.',
    es: 'El servidor no muestra las fichas que se abren.',
  },
});

export async function deal(
  bench: Bench,
  options: Options = {},
): Promise<{ live: LiveMatch; memory: Memory }> {
  const live = await bench.match(options);
  if (!(live.match instanceof Memory)) throw new Error('This game has no tiles');
  return { live, memory: live.match };
}

/** Opens tiles, two new ones a turn, and gives the values of the first `count`. */
export async function reveal(
  live: LiveMatch,
  memory: Memory,
  count = memory.moves.length,
): Promise<string[]> {
  const tiles = memory.moves.slice(0, count);
  for (const tile of tiles) if (!memory.values.has(tile)) await live.move(tile);
  const values = tiles.flatMap((tile) => memory.values.get(tile) ?? []);
  return values.length === count ? values : blocked(['memory.deck'], texts.unseen());
}
