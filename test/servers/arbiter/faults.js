import { GAME_FAULTS } from './faults/games.js';
import { LEAK_FAULTS } from './faults/leaks.js';
import { LINE_FAULTS } from './faults/lines.js';
import { TABLE_FAULTS } from './faults/tables.js';

/** Servers with one fault each. */
export const FAULTS = [...LINE_FAULTS, ...TABLE_FAULTS, ...GAME_FAULTS, ...LEAK_FAULTS];
