// A sample of what `npm run prove:policies` tries in full.
import t from 'tap';
import { checksAt } from '#conformance/games/ruleta/bench';
import { DEFAULTS } from '../../../servers/base/options.js';
import { policyServer } from '../../../servers/policies.js';
import { failedClauses, judge, told, withVerdict } from '../../../support/judge.js';

t.jobs = 6;

const VOWELS = /^group\.vowel-|\/vowel(?:-hit|-miss)?$|no-funds/;
const SCORES = /^solo\.(?:score|stats\/(?:total|win-))|attempts/;
const bands = (...pairs) => ({ scoreBands: pairs.map(([upTo, points]) => ({ upTo, points })) });
const prices = (consonantPoints, vowelCost) => ({ consonantPoints, vowelCost });

function judged(figures, pattern, ...layers) {
  const policy = { figures };
  return judge({ start: policyServer(policy, ...layers), policy }, { selects: (id) => pattern.test(id) });
}

const SAMPLE = [
  [prices(50, 25), VOWELS],
  [prices(50, 0), VOWELS],
  [prices(1, 10_000), VOWELS],
  [prices(3, 7), /^group\.(?:vowel-|solve\/result|consonant-points\/each)/],
  [{ tableSize: 2, ceiling: 2 }, /^(?:register\.new|group\.leave-queue|concurrency\.isolation)\/(?!fuzzed)/],
  [bands([100, 10]), SCORES],
  [bands([0, 0], [3, 10], [30, 100]), SCORES],
];

for (const [figures, pattern] of SAMPLE)
  t.test(`a correct server has no flaw under ${JSON.stringify(figures)}`, async (t) => {
    const findings = await judged(figures, pattern);
    t.strictSame(withVerdict(findings, 'warn', 'fail', 'blocked', 'inconclusive', 'error').map(told), []);
    t.ok(withVerdict(findings, 'pass').length > 0);
  });

t.test('a wrong price is named', async (t) => {
  class Table extends DEFAULTS.Table {
    vowelCost = () => 50;
  }
  const findings = await judged(prices(20, 30), /^group\.vowel-/, { Table });
  t.strictSame(failedClauses(findings), ['group.vowel-cost']);
  t.match(told(withVerdict(findings, 'fail')[0]), /A vowel costs 30\..* as if the vowel had cost 50\./);
});

t.test('funds are judged where a vowel and a consonant differ', async (t) => {
  class Table extends DEFAULTS.Table {
    canBuyVowel = ({ points }) => points > this.options.vowelCost;
  }
  const findings = await judged(prices(50, 25), /^group\.vowel-funds/, { Table });
  t.match(withVerdict(findings, 'fail'), [{ id: 'group.vowel-funds/just-enough' }]);
});

t.test('a scene or a case that throws before any await is an error of that case alone', async (t) => {
  const check = checksAt('login');
  const broken = () => {
    throw new Error('at once');
  };
  const expected = { en: 'It works', es: 'Funciona' };
  const cases = [
    check('login.user/scene', expected, (bench) => bench.watch(broken)),
    check('login.user/case', expected, broken),
    check('login.user/sound', expected, (bench) => bench.guest()),
  ];
  const findings = await judge({ start: policyServer({ figures: {} }) }, { cases });
  t.strictSame(
    findings.cases.map(({ verdict }) => verdict),
    ['error', 'error', 'pass'],
  );
});
