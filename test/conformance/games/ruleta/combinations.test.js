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
].map(([style, ...faults]) => ({ style, faults, missing: [], restarts: true }));

for (const [at, findings] of (await judgeApart(MEETINGS)).entries())
  t.strictSame(
    failedClauses(findings).sort(),
    [...new Set(brokenBy(MEETINGS[at]))].sort(),
    MEETINGS[at].faults.join(' and '),
  );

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
