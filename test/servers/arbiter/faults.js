import { COMMAND_FAULTS } from './faults/commands.js';
import { HELD_MOVE_FAULTS } from './faults/held-moves.js';
import { LINE_FAULTS } from './faults/lines.js';
import { MATCH_FAULTS } from './faults/matches.js';
import { MOVE_FAULTS } from './faults/moves.js';
import { RULE_FAULTS } from './faults/rules.js';
import { TABLE_FAULTS } from './faults/tables.js';
import { TILE_FAULTS } from './faults/tiles.js';

/** Servers with one fault each. */
export const FAULTS = [
  ...LINE_FAULTS,
  ...COMMAND_FAULTS,
  ...TABLE_FAULTS,
  ...MATCH_FAULTS,
  ...MOVE_FAULTS,
  ...RULE_FAULTS,
  ...HELD_MOVE_FAULTS,
  ...TILE_FAULTS,
];
