import pLimit from 'p-limit';
import t from 'tap';
import { FAULTS } from '../../../servers/faults.js';
import { judge, RUNS_AT_ONCE, told } from '../../../support/judge.js';

await pLimit(RUNS_AT_ONCE).map(
  FAULTS.filter(({ edge }) => edge),
  async (fault) => {
    const { cases } = await judge(fault, { selects: (id) => id === fault.id });
    const result = cases.find(({ id }) => id === fault.id);
    t.equal(result?.verdict, 'fail', fault.id, { said: result && told(result) });
  },
);
