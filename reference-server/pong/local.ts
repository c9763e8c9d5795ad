import { randomInt } from 'node:crypto';
import { SEEDS, TICKS_PER_SECOND } from '../../protocol/pong/figures.js';
import { startClock } from './clock.js';
import { type Direction, type Game, isOver, newGame, type Pair, type Rules, tick } from './engine.js';

export interface LocalPlayers {
  isPaused(): boolean;
  /** Is shown the game just before each tick, so that a key waits as little as it can. */
  see(game: Game): Pair<Direction>;
  onTick(game: Game): void;
  onEnd(game: Game): void;
}

/** Plays one game with no network, and returns what ends it early. */
export function playLocally(
  rules: Rules,
  players: LocalPlayers,
  ticksPerSecond = TICKS_PER_SECOND,
): () => void {
  let game = newGame(rules, randomInt(SEEDS));
  const stop = startClock(ticksPerSecond, () => {
    if (players.isPaused()) return;
    game = tick(rules, game, players.see(game));
    players.onTick(game);
    if (!isOver(game)) return;
    stop();
    players.onEnd(game);
  });
  return stop;
}
