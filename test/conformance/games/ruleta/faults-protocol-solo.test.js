import t from 'tap';
import { CLAUSES } from '#conformance/games/ruleta/clauses';
import { FAULTS } from '../../../servers/faults.js';
import { proveFaults, SAMPLED } from '../../../support/faults.js';

t.strictSame(
  CLAUSES.filter(({ id }) => !FAULTS.some(({ clause }) => clause === id)),
  [],
  'every clause has a fault',
);
t.ok(SAMPLED.length >= 70);

const own = CLAUSES.filter(({ criterion }) => criterion === 'protocol' || criterion === 'solo').map(
  ({ id }) => id,
);
const grades = await proveFaults(
  t,
  SAMPLED.filter(({ clause }) => own.includes(clause)),
);

const { points, unjudged } = grades.get('login.password/any');
const slips = [...grades].filter(([id]) => /^(?:reply|command\.spelling|connection)/.test(id));
t.ok(slips.length >= 5);
t.strictSame(
  slips.filter(([, grade]) => grade.points <= points + unjudged).map(([id]) => id),
  [],
  'letting anyone in costs more than any slip of form',
);
