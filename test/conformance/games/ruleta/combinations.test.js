import t from 'tap';
import { judgeCombinations, namedShare } from '../../../support/combinations.js';

const results = await judgeCombinations(6, 2);
for (const { recipe, falseVerdicts } of results) t.strictSame(falseVerdicts, [], JSON.stringify(recipe));
t.ok(namedShare(results) >= 0.95, 'the faults are named', {
  missed: results.flatMap(({ doubted, passed }) => [...doubted, ...passed]),
});
