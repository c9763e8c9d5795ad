import { randomInt } from 'node:crypto';
import { TICKS_PER_SECOND } from '../../protocol/pong/figures.js';
import { startClock } from './clock.js';
import { type Direction, type Game, isOver, newGame, type Pair, type Rules, tick } from './engine.js';

export interface LocalPlayers {
  isPaused(): boolean;
  /** Is shown every tick, and answers with both directions for the next. */
  see(game: Game): Pair<Direction>;
  onEnd(game: Game): void;
}

/** Plays one game with no network, and returns what ends it early. */
export function playLocally(
  rules: Rules,
  players: LocalPlayers,
  ticksPerSecond = TICKS_PER_SECOND,
): () => void {
  let game = newGame(rules, randomInt(2 ** 32));
  let directions: Pair<Direction> = [0, 0];
  const stop = startClock(ticksPerSecond, () => {
    if (players.isPaused()) return;
    game = tick(rules, game, directions);
    directions = players.see(game);
    if (!isOver(game)) return;
    stop();
    players.onEnd(game);
  });
  return stop;
}
