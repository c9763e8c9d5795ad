import t from 'tap';
import { CLAUSES } from '#conformance/ruleta/clauses';
import { FAULTS } from '../../servers/faults.js';
import { proveFaults, SAMPLED } from '../../support/faults.js';

t.strictSame(
  CLAUSES.filter(({ id }) => !FAULTS.some(({ clause }) => clause === id)),
  [],
  'every clause has a fault',
);
t.ok(SAMPLED.length >= 70);

const own = CLAUSES.filter(({ criterion }) => criterion === 'protocol' || criterion === 'solo').map(
  ({ id }) => id,
);
await proveFaults(
  t,
  SAMPLED.filter(({ clause }) => own.includes(clause)),
);
