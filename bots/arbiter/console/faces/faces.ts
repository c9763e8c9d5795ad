import type { Face, Scene } from '../scene.js';
import { anyGame } from './any-game.js';
import { connect4, morpion } from './in-a-row.js';
import { memory } from './memory.js';
import { rps } from './rps.js';

const FACES = new Map(Object.entries({ rps, connect4, memory, morpion }));

/** `game` is a built-in game or a module's path. */
export function faceOf(game: string, scene: Scene): Face {
  return (FACES.get(game) ?? anyGame)(scene);
}
