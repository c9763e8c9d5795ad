import t from 'tap';
import { brokenBy } from '../../../servers/combined.js';
import { judgeCombinations, namedShare } from '../../../support/combinations.js';
import { failedClauses } from '../../../support/judge.js';
import { judgeApart } from '../../../support/judge-apart.js';

/** In each of these, one fault was once charged to a second clause, or hid the other. */
const MEETINGS = [
  ['secretive', 'group.pass-turn/skips-third', 'group.broadcast/stale-panel'],
  ['write-utf', 'group.start/no-panel', 'group.turn/consonants-unchecked'],
  ['plain', 'group.turn/silent', 'group.start/no-panel'],
  ['plain', 'login.user/silent-on-unknown', 'connection.greeting/during-a-game'],
  ['dirty-blocks', 'group.wait/silent', 'solo.replay/refused'],
  ['plain', 'solo.start/no-panel', 'solo.miss/no-panel'],
  ['unterminated', 'reply.prefix/no-signs'],
  ['plain', 'solo.solve-wrong/anything-wins', 'reply.wording/solo-won'],
  ['plain', 'solo.no-game/letter-is-a-miss', 'solo.miss/silent'],
  ['plain', 'group.pass-turn/not-on-vowel', 'group.leave/turn-stays'],
  ['unterminated', 'login.user/silent-on-unknown', 'command.unknown/silence'],
].map(([style, ...faults]) => ({ style, faults, missing: [], restarts: true }));

for (const [at, findings] of (await judgeApart(MEETINGS)).entries())
  t.strictSame(
    failedClauses(findings).sort(),
    [...new Set(brokenBy(MEETINGS[at]))].sort(),
    MEETINGS[at].faults.join(' and '),
  );

/** The one case, its verdict and the faults. Each of these was once left unjudged, passed or failed in error. */
const CASES = [
  ['capacity.ceiling/one-more', 'fail', 'capacity.ceiling/refused-but-served', 'connection.greeting/none'],
  ['solo.stats/total-after-a-win', 'fail', 'solo.stats/total-is-last-game', 'solo.solve-wrong/anything-wins'],
  ['solo.stats/wins-after-a-win', 'fail', 'solo.stats/shared', 'solo.solve-wrong/another-try'],
  ['solo.score/12-attempts', 'fail', 'solo.score/70-for-12', 'solo.solve-wrong/anything-wins'],
  ['solo.miss/consonant', 'fail', 'solo.miss/blank-panel', 'solo.hit/reveals-neighbour'],
  ['solo.hit/last-holes', 'fail', 'solo.hit/skips-last-position', 'solo.miss/announced-as-hit'],
  ['group.solve/ends-the-game', 'fail', 'group.solve/others-play-on', 'solo.no-game/letter-is-a-miss'],
  ['group.turn/after-a-leave', 'fail', 'group.turn/after-a-leave', 'group.pass-turn/never'],
  ['group.last-player/plays-on', 'fail', 'group.last-player/game-cancelled', 'group.pass-turn/skips-third'],
  ['group.leave/holder-leaves', 'fail', 'group.leave/ends-the-game', 'group.pass-turn/skips-third'],
  ['group.turn/vowel', 'fail', 'group.turn/refused-but-revealed', 'group.keep-turn/single-hit-passes'],
  ['group.broadcast/true-panel', 'fail', 'group.broadcast/forgets-letters', 'solo.miss/no-panel'],
  ['group.vowel-cost/repeated-vowel', 'fail', 'group.vowel-cost/free', 'group.consonant-points/hundred'],
  ['quit.anytime/solo', 'fail', 'quit.anytime/only-ends-the-game', 'solo.replay/refused'],
  ...[
    ['group.vowel-funds/refusal-reveals-nothing', 'group.turn/solve-unchecked'],
    ['group.solve-wrong/highest-sits-last', 'group.consonant-points/hundred'],
    ['group.vowel-cost/second-vowel', 'group.consonant-points/per-hit'],
    ['group.solve-wrong/zeroes-any-seat', 'solo.hit/first-occurrence'],
  ].map(([id, other]) => [id, 'fail', id, other]),
]
  .map(([only, verdict, ...faults]) => ({ only, verdict, faults, style: 'plain' }))
  .concat(
    {
      only: 'group.vowel-funds/all-spent',
      verdict: 'inconclusive',
      faults: ['group.solve-wrong/no-scores', 'group.consonant-points/hundred'],
      style: 'secretive',
    },
    {
      only: 'solo.score/9-attempts',
      verdict: 'inconclusive',
      faults: ['solo.solve-wrong/refused', 'solo.stats/shared'],
      style: 'one-proverb',
    },
    {
      only: 'concurrency.turn-lock/all-at-once',
      verdict: 'pass',
      faults: ['reply.prefix/error-colon'],
      style: 'unterminated',
    },
    {
      only: 'solo.solve/with-holes-left',
      verdict: 'pass',
      faults: ['solo.miss/silent', 'solo.hit/reveals-neighbour', 'solo.solve-case/exact'],
      style: 'paid-vowels',
    },
    {
      only: 'group.pass-turn/consonant',
      verdict: 'inconclusive',
      faults: ['server.survives/capital-letter'],
      style: 'coloured',
    },
  )
  .map((each) => ({ ...each, missing: [], restarts: true }));

for (const [at, { cases }] of (await judgeApart(CASES)).entries()) {
  const { only, verdict, faults } = CASES[at];
  t.equal(cases.find(({ id }) => id === only).verdict, verdict, `${only}, with ${faults.join(' and ')}`);
}

const results = await judgeCombinations(6, 2);
for (const { recipe, falseVerdicts } of results) t.strictSame(falseVerdicts, [], JSON.stringify(recipe));
t.ok(namedShare(results) >= 0.95, 'the faults are named', {
  missed: results.flatMap(({ doubted, passed }) => [...doubted, ...passed]),
});

t.test('phrases are still known where all share one panel, which hides letters', async (t) => {
  const faults = [
    'concurrency.isolation/one-solo-panel',
    'solo.hit/first-occurrence',
    'solo.miss/no-panel',

    'solo.solve/game-goes-on',
    'solo.score/100-for-9',
  ];
  const [findings] = await judgeApart([{ style: 'windows', missing: ['group'], faults, restarts: true }]);
  t.strictSame(
    faults.filter((fault) => !failedClauses(findings).includes(fault.split('/')[0])),
    [],
  );
});

t.test('a vowel refused for the turn is not taken for a missing command', async (t) => {
  const faults = ['group.pass-turn/no-wrap', 'group.turn/consonants-unchecked'];
  const recipe = { style: 'labelled', missing: [], faults, restarts: true, only: 'group.vowel-funds' };
  const [findings] = await judgeApart([recipe]);
  t.strictSame(failedClauses(findings), []);
  t.ok(findings.cases.some(({ verdict }) => verdict === 'pass'));
});

t.test('a RESOLVER refused for the turn is not judged as the end of a game', async (t) => {
  const faults = ['group.pass-turn/no-wrap', 'concurrency.isolation/moves-reach-other-tables'];
  const [findings] = await judgeApart([{ style: 'coloured', missing: [], faults, restarts: true }]);
  t.notOk(failedClauses(findings).includes('group.solve-wrong'));
});

t.test('an account that SALIR deletes is no duplicate, where no login can show that it does', async (t) => {
  const faults = ['login.user/any-name'];
  const recipe = { style: 'one-proverb', missing: ['password'], faults, only: 'register.duplicate' };
  const [findings] = await judgeApart([recipe]);
  t.strictSame(failedClauses(findings), []);
  t.ok(findings.cases.some(({ verdict }) => verdict === 'pass'));
});
