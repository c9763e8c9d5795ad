import { starter } from './base/options.js';
import { CAPACITY_FAULTS } from './faults/capacity.js';
import { COMMAND_FAULTS } from './faults/commands.js';
import { CONCURRENCY_FAULTS } from './faults/concurrency.js';
import { DEATH_FAULTS } from './faults/deaths.js';
import { DIALECTS } from './faults/dialects.js';
import { EDGE_FAULTS } from './faults/edges.js';
import { GROUP_EDGE_FAULTS } from './faults/group-edges.js';
import { GROUP_ENDING_FAULTS } from './faults/group-endings.js';
import { GROUP_POINT_FAULTS } from './faults/group-points.js';
import { GROUP_SEATING_FAULTS } from './faults/group-seating.js';
import { GROUP_TURN_FAULTS } from './faults/group-turns.js';
import { LOGIN_FAULTS } from './faults/login.js';
import { MESSAGE_FAULTS } from './faults/messages.js';
import { REPLY_FAULTS } from './faults/replies.js';
import { SOLO_ENDING_FAULTS } from './faults/solo-endings.js';
import { SOLO_PANEL_FAULTS } from './faults/solo-panels.js';
import { SOLO_SCORE_FAULTS } from './faults/solo-scores.js';

/** Chosen by the id alone, so that adding a fault changes no other. */
function dialectFor(id) {
  const names = Object.keys(DIALECTS);
  return names[Buffer.from(id).reduce((sum, byte) => sum + byte) % names.length];
}

function entry({ id, description, change, ...flags }) {
  const dialect = dialectFor(id);
  const [clause] = id.split('/');
  return { id, clause, description, change, dialect, ...flags, start: starter(DIALECTS[dialect], change) };
}

/** Servers that are correct but for one fault. An id is `<clause>/<what is wrong>`. */
export const FAULTS = [
  ...REPLY_FAULTS,
  ...COMMAND_FAULTS,
  ...LOGIN_FAULTS,
  ...MESSAGE_FAULTS,
  ...SOLO_PANEL_FAULTS,
  ...SOLO_ENDING_FAULTS,
  ...SOLO_SCORE_FAULTS,
  ...GROUP_SEATING_FAULTS,
  ...GROUP_TURN_FAULTS,
  ...GROUP_POINT_FAULTS,
  ...GROUP_ENDING_FAULTS,
  ...CAPACITY_FAULTS,
  ...CONCURRENCY_FAULTS,
  ...DEATH_FAULTS,
  ...EDGE_FAULTS,
  ...GROUP_EDGE_FAULTS,
].map(entry);
