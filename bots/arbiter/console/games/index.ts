import type { GameView, TableView } from '../table-view.js';
import { anyGame } from './any-game.js';
import { connect4, morpion } from './in-a-row.js';
import { memory } from './memory.js';
import { rps } from './rps.js';

const GAME_VIEWS = new Map(Object.entries({ rps, connect4, memory, morpion }));

/** `game` is a built-in game or a module's path. */
export function gameViewOf(game: string, tableView: TableView): GameView {
  return (GAME_VIEWS.get(game) ?? anyGame)(tableView);
}
