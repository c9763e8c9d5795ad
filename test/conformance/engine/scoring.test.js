import fc from 'fast-check';
import t from 'tap';
import { gradeOf, judge } from '#conformance/engine/scoring';
import { VERDICTS } from '#reports/record';

const finding = (key) => ({ message: { key }, hint: null, evidence: [key.length] });
const openPoints = { p: { fine: 'pass', odd: 'warn', bad: 'fail' } };

function judged(verdict, readings, { strict = false, unrepeated = false } = {}) {
  const seen = readings.map((reading) => ({ point: 'p', reading, ...finding(reading) }));
  return judge({ verdict, ...finding('own') }, seen, unrepeated, { strict, openPoints });
}

t.test('judge', async (t) => {
  const is = (verdict, key) => ({ verdict, ...finding(key) });
  t.strictSame(judged('pass', ['fine', 'unlisted']), is('pass', 'own'));
  t.strictSame(judged('pass', ['fine', 'odd']), is('warn', 'odd'));
  t.strictSame(judged('warn', ['odd']), is('warn', 'own'));
  t.strictSame(judged('warn', ['odd', 'bad', 'fine']), is('fail', 'bad'));
  t.strictSame(judged('warn', [], { strict: true }), is('fail', 'own'));
  t.strictSame(judged('pass', ['odd'], { strict: true }), is('fail', 'odd'));
  t.strictSame(judged('warn', [], { strict: true, unrepeated: true }), is('warn', 'own'));
  t.strictSame(
    judged('warn', ['bad'], { unrepeated: true }),
    is('fail', 'bad'),
    'a hiccup excuses no reading',
  );
  for (const verdict of ['fail', 'blocked', 'inconclusive', 'skipped', 'error']) {
    t.strictSame(judged(verdict, ['bad'], { strict: true }), is(verdict, 'own'));
  }
});

const CRITERIA = [
  { id: 'one', weight: 60 },
  { id: 'two', weight: 20 },
];
const WEIGHTS = { a: ['one', 1], b: ['one', 2], c: ['two', 1] };

/** Each case is written `id verdict [blockedBy]`. */
function grade(lines, without = []) {
  const clauses = Object.entries(WEIGHTS).map(([id, [criterion, weight]]) => {
    return { id, criterion, weight, applies: !without.includes(id) };
  });
  const cases = lines.map((line) => {
    const [id, verdict, blockedBy = null] = line.split(' ');
    return { id, clause: id[0], verdict, blockedBy };
  });
  return gradeOf({ criteria: CRITERIA, clauses, cases, provisional: false });
}

t.test('a failure halves its clause', async (t) => {
  const result = grade(['a/1 pass', 'a/2 warn', 'a/3 error', 'a/4 fail', 'b/1 pass', 'c/1 pass']);
  t.strictSame(result.criteria[0].clauses[0], { id: 'a', points: 5, unjudged: 2.5, outOf: 20 });
  t.has(result, { points: 65, unjudged: 2.5, outOf: 80 });
  t.strictSame(result.causes, [{ clause: 'a', points: 12.5, failed: ['a/4'], blocked: [] }]);
});

t.test('blocked cases are charged to their root', async (t) => {
  t.strictSame(
    grade(['a/1 fail', 'b/1 blocked a/1', 'b/2 pass', 'c/1 blocked b/1', 'c/2 blocked b']).causes,
    [{ clause: 'a', points: 60, blockedPoints: 40, failed: ['a/1'], blocked: ['b/1', 'c/1', 'c/2'] }],
  );
  t.strictSame(grade(['a/1 skipped', 'b/1 blocked a', 'c/1 blocked a/9']).causes, [
    { clause: 'a', points: 60, blockedPoints: 60, failed: [], blocked: ['b/1', 'c/1'] },
  ]);
});

t.test('what cannot be judged is never rescaled away', async (t) => {
  t.has(grade(['b/1 pass']), { points: 40, unjudged: 40 }, 'clauses with no cases');
  t.has(grade(['b/1 pass'], ['a', 'c']), { points: 60, unjudged: 20 }, 'a criterion with no clause');
  t.has(grade(['a/1 fail', 'b/1 pass', 'c/1 pass'], ['a']), {
    points: 80,
    causes: [{ clause: 'a', points: 0 }],
  });
});

const CLAUSE_IDS = ['a', 'b', 'c', 'd', 'e'];
const anyClause = fc.record({
  criterion: fc.constantFrom('one', 'two'),
  weight: fc.constantFrom(0, 0.5, 0.75, 1, 1 / 3, 3),
  applies: fc.constantFrom(true, true, false),
});
const anyCase = fc.record({
  clause: fc.constantFrom(...CLAUSE_IDS),
  verdict: fc.constantFrom(...VERDICTS),
  blockedBy: fc.constantFrom(null, ...CLAUSE_IDS, '0', '1', '2', '3'),
});
const anyRun = fc
  .tuple(fc.array(anyClause, { maxLength: 5 }), fc.array(anyCase, { minLength: 1, maxLength: 30 }))
  .map(([clauses, cases]) => ({
    criteria: CRITERIA,
    clauses: clauses.map((clause, index) => ({ ...clause, id: CLAUSE_IDS[index] })),
    cases: cases.map((result, index) => ({ ...result, id: String(index) })),
    provisional: false,
  }));

const cents = (points) => Math.round(points * 100);
const added = (parts, field) => parts.reduce((total, part) => total + cents(part[field]), 0);
const changed = (run, change) => gradeOf({ ...run, cases: run.cases.map((c) => ({ ...c, ...change(c) })) });

function always(name, holds) {
  t.doesNotThrow(() => fc.assert(fc.property(anyRun, holds), { seed: 3, numRuns: 500 }), name);
}

always('the parts add up', (run) => {
  const { points, unjudged, outOf, criteria, causes } = gradeOf(run);
  return (
    outOf === 80 &&
    cents(points) + cents(unjudged) + added(causes, 'points') === 8000 &&
    added(criteria, 'points') === cents(points) &&
    added(criteria, 'unjudged') === cents(unjudged) &&
    criteria.every((criterion) => added(criterion.clauses, 'points') === cents(criterion.points))
  );
});

always('the top of the range is what passing every unjudged case would give', (run) => {
  const open = ['inconclusive', 'error', 'skipped'];
  const [now, best] = [gradeOf(run), changed(run, (c) => open.includes(c.verdict) && { verdict: 'pass' })];
  return cents(now.points) + cents(now.unjudged) === cents(best.points) + cents(best.unjudged);
});

always('passing a case never lowers the grade', (run) => {
  return changed(run, (c) => c.id === '0' && { verdict: 'pass' }).points >= gradeOf(run).points;
});

always('a failed case costs at least half of its clause', (run) => {
  const clauses = gradeOf(run).criteria.flatMap((criterion) => criterion.clauses);
  const failed = clauses.filter(({ id }) => run.cases.some((c) => c.clause === id && c.verdict === 'fail'));
  return failed.every(({ points, unjudged, outOf }) => cents(points + unjudged) <= cents(outOf / 2));
});

always('every failed or blocked case has one cause, and the dearest comes first', (run) => {
  const { causes } = gradeOf(run);
  const listed = causes.flatMap((cause) => [...cause.failed, ...cause.blocked]).sort();
  const lost = run.cases.filter((c) => ['fail', 'blocked'].includes(c.verdict)).map((c) => c.id);
  return (
    String(listed) === String(lost.sort()) &&
    causes.every((cause, index) => cause.points >= (causes[index + 1]?.points ?? 0))
  );
});
