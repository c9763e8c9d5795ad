import { FAULTY } from './faults.js';
import { CORRECT } from './unusual.js';

const rows = (table) =>
  Object.entries(table).map(([id, [description, traits]]) => ({ id, description, traits }));

export const FAULTS = rows(FAULTY).map((fault) => ({ ...fault, clause: fault.id.split('/')[0] }));
export const UNUSUAL = rows(CORRECT);
