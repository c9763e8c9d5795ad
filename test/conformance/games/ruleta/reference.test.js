import t from 'tap';
import { CLAUSES } from '#conformance/games/ruleta/clauses';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { startThrowawayServer } from '#reference-server/ruleta/server';
import { definedTexts, say } from '#text/messages';
import { loadRuletaPolicy } from '../../../support/games.js';
import { judge, told, withVerdict } from '../../../support/judge.js';

const reference = (figures) => ({ start: () => startThrowawayServer({ figures, seed: 7 }) });

t.test('the reference server passes every case, even under the strict policy', async (t) => {
  const findings = await judge(reference(STATEMENT_FIGURES), { policy: await loadRuletaPolicy('strict') });
  const run = findings.cases.filter(({ clause }) => clause !== 'connection.port');
  for (const result of run)
    t.equal(result.verdict, 'pass', result.id, { diagnostic: false, told: told(result) });
  t.match(findings.grade, { points: 80, unjudged: 0, outOf: 80, provisional: false });
  t.ok(run.length >= 150);
  t.strictSame(
    [...new Set(findings.cases.map(({ clause }) => clause))],
    CLAUSES.map(({ id }) => id),
  );
  t.equal(new Set(run.map(({ id }) => id)).size, run.length, 'ids are unique');
  t.strictSame(
    run.filter(({ expected }) => /\{\w+\}/.test(say(expected, 'es'))),
    [],
    'no blank is left unfilled',
  );
});

t.test('another edition', async (t) => {
  const statement = await loadRuletaPolicy(undefined);
  const figures = {
    ...STATEMENT_FIGURES,
    ceiling: 20,
    tableSize: 2,
    messageLimit: 150,
    consonantPoints: 30,
    vowelCost: 30,
    scoreBands: [
      { upTo: 6, points: 90 },
      { upTo: 10, points: 40 },
    ],
  };
  const [matching, mismatched] = await Promise.all([
    judge(reference(figures), { policy: { ...statement, figures } }),
    judge(reference({ ...STATEMENT_FIGURES, ceiling: 20, consonantPoints: 100 })),
  ]);
  t.strictSame(withVerdict(matching, 'fail', 'blocked', 'inconclusive', 'error').map(told), []);
  t.equal(matching.grade.points, 80, 'passes under its own figures');
  const failed = withVerdict(mismatched, 'fail').map(({ clause }) => clause);
  t.strictSame(
    [...new Set(failed)],
    ['group.consonant-points', 'capacity.fifty'],
    'and not under the statement’s',
  );
});

t.test('every sentence has the same blanks in both languages', async (t) => {
  const blanks = (text) => [...new Set(text.match(/\{\w+(?=[|}])/g))].sort().join();
  // This one is no sentence: it carries an author's own, in each language.
  const { 'kit.wording.own': _, ...sentences } = definedTexts();
  const uneven = Object.entries(sentences).filter(
    ([, { en, es }]) => !en || !es || blanks(en) !== blanks(es),
  );
  t.strictSame(uneven, []);
});
