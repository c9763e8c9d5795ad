import t from 'tap';
import { judgeApart } from '../../../support/judge-apart.js';

// Faults that other cases rest on, so that those must find the cause for themselves.
const recipe = {
  style: 'labelled',
  missing: ['password'],
  faults: [
    'solo.solve-wrong/another-try',
    'group.turn/unchecked',
    'group.vowel-funds/unchecked',
    'server.survives/unknown-command',
  ],
  restarts: true,
};

const [whole] = await judgeApart([recipe]);
const kinds = new Map(whole.cases.map((result) => [`${result.clause} ${result.verdict}`, result]));
const sample = [...kinds.values()].filter(
  ({ id, verdict }) =>
    verdict !== 'skipped' && verdict !== 'pass' && !/^server\.survives\/(?:during|whole|fuzzed)/.test(id),
);
t.strictSame([...new Set(sample.map(({ verdict }) => verdict))].sort(), ['blocked', 'fail', 'inconclusive']);

const runs = await judgeApart(sample.map(({ id }) => ({ ...recipe, only: id })));
for (const [at, { id, verdict }] of sample.entries())
  t.equal(
    runs[at].cases.find((result) => result.id === id)?.verdict,
    verdict,
    `${id} is ${verdict} alone too`,
  );
