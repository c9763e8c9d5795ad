import t from 'tap';
import { CLAUSES } from '#conformance/games/ruleta/clauses';
import { proveFaults, SAMPLED } from '../../../support/faults.js';

const own = CLAUSES.filter(({ criterion }) => criterion === 'group' || criterion === 'concurrency').map(
  ({ id }) => id,
);
await proveFaults(
  t,
  SAMPLED.filter(({ clause }) => own.includes(clause)),
);
