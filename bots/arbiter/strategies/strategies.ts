import { searchColumns } from './connect4.js';
import { recall } from './memory.js';
import { searchThreats } from './morpion.js';
import { constant, copy, cycle, predict } from './rps.js';
import { anyLegalMove, type Strategy } from './strategy.js';

const OWN = new Map<string, Readonly<Record<string, Strategy>>>([
  ['rps', { predict, constant, cycle, copy }],
  ['connect4', { search: searchColumns }],
  ['memory', { recall }],
  ['morpion', { search: searchThreats }],
]);

/** By name, with the strongest first. `game` is a built-in game or a module's path. */
export function strategiesOf(game: string): Readonly<Record<string, Strategy>> {
  return { ...OWN.get(game), random: anyLegalMove };
}
