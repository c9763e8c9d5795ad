import { FAULTS } from './faults.js';
import { HOSTILE } from './hostile.js';
import { UNFINISHED } from './unfinished.js';
import { UNUSUAL } from './unusual.js';

export const SERVERS = [...FAULTS, ...UNUSUAL, ...UNFINISHED, ...HOSTILE];
