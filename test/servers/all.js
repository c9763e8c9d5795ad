import { FAULTS } from './faults.js';
import { HOSTILE } from './hostile.js';
import { UNUSUAL } from './unusual.js';

export const SERVERS = [...FAULTS, ...UNUSUAL, ...HOSTILE];
