import fc from 'fast-check';
import t from 'tap';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { exactly, possibleSoloScores, soloScore, UNKNOWN } from '#protocol/ruleta/model/points';
import {
  allowedOutcomes,
  mayBeOnTurn,
  mustBeOnTurn,
  pointsOf,
  possibleHolders,
  startTable,
  tableAfter,
} from '#protocol/ruleta/model/table';
import { STATEMENT_TURNS } from '#protocol/ruleta/model/turn';

const RULES = { ...STATEMENT_TURNS, ...STATEMENT_FIGURES };
const letter = (letter, found) => ({ kind: 'letter', letter, hit: found > 0, occurrences: exactly(found) });
const after = (table, ...events) =>
  events.reduce((state, [player, event]) => tableAfter(state, player, event, RULES), table);
const three = startTable(['a', 'b', 'c']);

t.test('the turn', async (t) => {
  const players = ['a', 'b', 'c', 'd'];
  const followsAnyOrder = fc.property(
    fc.shuffledSubarray(players, { minLength: 4 }),
    fc.array(fc.nat(1), { maxLength: 20, size: 'max' }),
    (order, moves) => {
      let table = startTable(players);
      let passes = 0;
      for (const found of moves) {
        const holder = order[passes % 4];
        if (!mayBeOnTurn(table, holder) || (passes >= 3 && !mustBeOnTurn(table, holder))) return false;
        table = after(table, [holder, letter('n', found)]);
        if (found === 0) passes++;
      }
      return true;
    },
  );
  t.doesNotThrow(
    () => fc.assert(followsAnyOrder, { seed: 2050 }),
    'allows any fixed order, and learns it in a round',
  );

  const round = after(three, ['a', letter('w', 0)], ['c', letter('k', 0)]);
  t.strictSame(possibleHolders(round), ['b'], 'nobody is skipped');
  t.strictSame(after(round, ['a', letter('n', 1)]).turns, [], 'no order explains a move out of turn');
  const refused = after(round, ['b', { kind: 'no-move' }]);
  t.strictSame(possibleHolders(refused), ['a', 'b'], 'a refusal may cost the turn');
  const left = after(refused, ['b', { kind: 'out-of-turn' }], ['c', { kind: 'leave' }]);
  t.strictSame(possibleHolders(left), ['a'], 'another player’s leaving does not move it');
  t.strictSame(
    possibleHolders(after(round, ['b', { kind: 'leave' }])),
    ['a', 'c'],
    'anyone may follow a leaver',
  );
});

t.test('points and funds', async (t) => {
  const vowel = (table, player) => allowedOutcomes(table, player, 'vowel', RULES);
  t.strictSame(vowel(three, 'a'), ['out-of-turn', 'no-funds']);
  const earned = after(three, ['a', letter('n', 2)]);
  t.strictSame([pointsOf(earned, 'a'), vowel(earned, 'a')], [exactly(100), ['played']]);
  const spent = after(earned, ['a', letter('e', 4)], ['a', letter('a', 1)]);
  t.strictSame(
    [pointsOf(spent, 'a'), vowel(spent, 'a')],
    [exactly(0), ['no-funds']],
    'a vowel is charged once',
  );
  t.strictSame(pointsOf(after(earned, ['a', { kind: 'repeat', letter: 'e' }]), 'a'), {
    least: 50,
    most: 100,
  });
  t.strictSame(
    vowel(
      startTable(['a'], () => UNKNOWN),
      'a',
    ),
    ['played', 'no-funds'],
    'points may carry over',
  );
  const lost = after(earned, ['a', { kind: 'solve', right: false }]);
  t.strictSame([lost.over, pointsOf(lost, 'a')], [true, exactly(0)], 'a wrong phrase ends the game');
});

t.test('the score of an individual game', async (t) => {
  t.strictSame(
    [0, 4, 5, 15, 16].map((attempts) => soloScore(attempts, RULES)),
    [150, 150, 100, 50, 0],
  );
  t.strictSame(possibleSoloScores(exactly(4), RULES), [150, 100], 'RESOLVER may count');
});
