import type {
  Cause,
  Clause,
  Criterion,
  Finding,
  Grade,
  Observation,
  Reading,
  Score,
  Verdict,
} from '../../reports/record.js';
import type { Policy, Tolerance } from '../../settings/policy.js';
import { rootClauseFinder, type ScoredCase } from './root-cause.js';

const SEVERITY: readonly Verdict[] = ['pass', 'warn', 'fail'];
/** Points are counted in whole hundredths, so that the parts add up as they are shown. */
const HUNDREDTHS = 100;
/** What a clause keeps once a case has failed, so that many easy passes cannot dilute a failure. */
const KEPT_AFTER_FAILURE = 0.5;

function withVerdict({ message, hint, evidence }: Finding, verdict: Verdict): Observation {
  return { verdict, message, hint, evidence };
}

/** The verdict of a case under a policy, with the finding that earned it. */
export function judge(
  observed: Observation,
  readings: readonly Reading[],
  unrepeated: boolean,
  policy: Pick<Policy, 'strict' | 'openPoints'>,
): Finding & { readonly verdict: Verdict } {
  const own = unrepeated && SEVERITY.includes(observed.verdict) ? 'warn' : observed.verdict;
  if (own !== 'pass' && own !== 'warn') return withVerdict(observed, own);

  const tightened = (worth: Tolerance): Tolerance => (policy.strict && worth === 'warn' ? 'fail' : worth);
  let worst = withVerdict(observed, unrepeated ? own : tightened(own));
  for (const reading of readings) {
    const worth = tightened(policy.openPoints[reading.point]?.[reading.reading] ?? 'pass');
    if (SEVERITY.indexOf(worth) > SEVERITY.indexOf(worst.verdict)) worst = withVerdict(reading, worth);
  }
  return worst;
}

export interface Graded {
  readonly criteria: readonly Pick<Criterion, 'id' | 'weight'>[];
  readonly clauses: readonly Omit<Clause, 'title'>[];
  readonly cases: readonly ScoredCase[];
  readonly provisional: boolean;
}

interface ClauseTally extends Score {
  readonly id: string;
  /** What was lost, by the case that lost it. */
  readonly losses: readonly (readonly [ScoredCase, number])[];
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Splits a whole number in proportion. Rounding the running total keeps the sum exact. */
function split(whole: number, shares: readonly number[]): number[] {
  const allShares = sum(shares);
  const upTo = (count: number): number =>
    allShares === 0 ? 0 : Math.round((whole * sum(shares.slice(0, count))) / allShares);
  return shares.map((_, index) => upTo(index + 1) - upTo(index));
}

function tallyClause(id: string, outOf: number, cases: readonly ScoredCase[]): ClauseTally {
  if (cases.length === 0) return { id, points: 0, unjudged: outOf, outOf, losses: [] };
  const having = (...verdicts: Verdict[]): ScoredCase[] => cases.filter((c) => verdicts.includes(c.verdict));
  const [failed, blocked] = [having('fail'), having('blocked')];
  const kept = failed.length > 0 ? KEPT_AFTER_FAILURE : 1;
  const earned = having('pass', 'warn').length * kept;
  const open = having('inconclusive', 'error', 'skipped').length * kept;
  const lostToFailures = cases.length - blocked.length - earned - open;
  const lossShares = [...failed.map(() => lostToFailures / failed.length), ...blocked.map(() => 1)];

  const [points = 0, unjudged = 0, lost = 0] = split(outOf, [earned, open, lostToFailures + blocked.length]);
  const amounts = split(lost, lossShares);
  const losses = [...failed, ...blocked].map((loser, index) => [loser, amounts[index] ?? 0] as const);
  return { id, points, unjudged, outOf, losses };
}

function tallyCriterion(id: string, outOf: number, { clauses, cases }: Graded): ClauseTally[] {
  const own = clauses.filter((clause) => clause.criterion === id && clause.applies);
  const worths = split(
    outOf,
    own.map((clause) => clause.weight),
  );
  return own.map((clause, index) =>
    tallyClause(
      clause.id,
      worths[index] ?? 0,
      cases.filter((c) => c.clause === clause.id),
    ),
  );
}

/** Whatever part of `outOf` no clause carries is unjudged. */
function total(outOf: number, parts: readonly Score[]): Score {
  const uncarried = outOf - sum(parts.map((part) => part.outOf));
  return {
    points: sum(parts.map((part) => part.points)),
    unjudged: sum(parts.map((part) => part.unjudged)) + uncarried,
    outOf,
  };
}

function inPoints({ points, unjudged, outOf }: Score): Score {
  return { points: points / HUNDREDTHS, unjudged: unjudged / HUNDREDTHS, outOf: outOf / HUNDREDTHS };
}

function causesOf(cases: readonly ScoredCase[], tallies: readonly ClauseTally[]): Cause[] {
  const lostBy = new Map(tallies.flatMap((tally) => tally.losses));
  const rootOf = rootClauseFinder(cases);
  const losers = cases.filter(({ verdict }) => verdict === 'fail' || verdict === 'blocked');
  const causes = [...new Set(losers.map(rootOf))].map((clause): Cause => {
    const own = losers.filter((loser) => rootOf(loser) === clause);
    const ids = (verdict: Verdict): string[] => own.filter((c) => c.verdict === verdict).map((c) => c.id);
    const lostIn = (some: readonly ScoredCase[]): number =>
      sum(some.map((c) => lostBy.get(c) ?? 0)) / HUNDREDTHS;
    const blockedPoints = lostIn(own.filter(({ verdict }) => verdict === 'blocked'));
    return {
      clause,
      points: lostIn(own),
      ...(blockedPoints > 0 && { blockedPoints }),
      failed: ids('fail'),
      blocked: ids('blocked'),
    };
  });
  return causes.sort((a, b) => b.points - a.points);
}

/** The points, the unjudged points and the causes' points add up to `outOf`, to the hundredth. */
export function gradeOf(all: Graded, without: Policy['without'] = []): Grade {
  // A case that is left out is not unjudged: the others of its clause share its points.
  const graded = { ...all, cases: all.cases.filter(({ id }) => !without.includes(id)) };
  const weights = graded.criteria.map((criterion) => criterion.weight);
  const outOf = Math.round(sum(weights) * HUNDREDTHS);
  const worths = split(outOf, weights);
  const criteria = graded.criteria.map(({ id }, index) => {
    const worth = worths[index] ?? 0;
    const tallies = tallyCriterion(id, worth, graded);
    return { id, tallies, ...total(worth, tallies) };
  });
  return {
    ...inPoints(total(outOf, criteria)),
    criteria: criteria.map((criterion) => ({
      id: criterion.id,
      ...inPoints(criterion),
      clauses: criterion.tallies.map((tally) => ({ id: tally.id, ...inPoints(tally) })),
    })),
    causes: causesOf(
      graded.cases,
      criteria.flatMap((criterion) => criterion.tallies),
    ),
    provisional: graded.provisional,
  };
}
