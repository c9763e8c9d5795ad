import {
  type Outcome,
  type Part,
  type PartScore,
  type Student,
  type StudentGrade,
  sumOf,
} from '../../../reports/class/model.js';
import { statusTexts } from '../../../reports/class/translator.js';
import type { Grade, RunRecord, Verdict } from '../../../reports/record.js';
import { decimal, defineTexts, type Message } from '../../../text/messages.js';
import type { Result } from './class-folder.js';
import type { Mark } from './marks.js';

const WORST_FIRST: readonly Verdict[] = [
  'fail',
  'blocked',
  'error',
  'inconclusive',
  'skipped',
  'warn',
  'pass',
];
const PENDING: Outcome = { status: 'pending', reason: null, notes: [], steps: [] };

const texts = defineTexts('grading.standing', {
  status: { en: '{status}. {reason}', es: '{status}. {reason}' },
  unread: {
    en: 'The bench could not read this server. Its report shows the bytes, and an override file can give it a dialect.',
    es: 'El banco no ha podido entender a este servidor. Su informe muestra los bytes, y un archivo de ajustes puede darle un dialecto.',
  },
  provisional: {
    en: 'Provisional, at {points}: the server was lost before the end.',
    es: 'Provisional, con {points}: el servidor se perdió antes del final.',
  },
  unjudged: {
    en: 'Between {points} and {top}: too much could not be judged.',
    es: 'Entre {points} y {top}: demasiado quedó sin juzgar.',
  },
  noClient: {
    en: 'The policy gives points to the client, and the bench could not judge it. Set them in marks.csv.',
    es: 'La política da puntos al cliente, y el banco no ha podido evaluarlo. Ponlos en marks.csv.',
  },
  byHand: { en: 'Your points by hand are missing.', es: 'Faltan tus puntos a mano.' },
});

export interface Evidence {
  readonly result: Result | undefined;
  readonly record: RunRecord | undefined;
  readonly clientRecord?: RunRecord | undefined;
  readonly mark: Mark | undefined;
}

function scoreOf(part: Part, grade: Grade | undefined, mark: Mark | undefined): PartScore {
  const given = mark?.points.get(part.id);
  if (given !== undefined) return { part, points: given, unjudged: 0, given: true };
  const judged = part.byHand ? undefined : grade?.criteria.find(({ id }) => id === part.id);
  return { part, points: judged?.points ?? null, unjudged: judged?.unjudged ?? 0, given: false };
}

export function scoresOf(parts: readonly Part[], { record, clientRecord, mark }: Evidence): PartScore[] {
  const ofClient = clientRecord?.stopped === null ? clientRecord.grade : undefined;
  return parts.map((part) => scoreOf(part, part.isOfClient ? ofClient : record?.grade, mark));
}

function totalOf(
  scores: readonly PartScore[],
  outcome: Outcome,
  record: RunRecord | undefined,
  maxUnjudged: number,
): number | Message {
  const points = sumOf(scores.map((score) => score.points ?? 0));
  const unjudged = sumOf(scores.map((score) => score.unjudged));
  const restsOnBench = scores.some(
    ({ part, given }) => !part.byHand && !part.isOfClient && !given && part.outOf > 0,
  );
  if (restsOnBench && outcome.status !== 'graded')
    return texts.status({ status: statusTexts[outcome.status](), reason: outcome.reason ?? '' });
  if (restsOnBench && record?.stopped === 'unreadable') return texts.unread();
  if (restsOnBench && record?.grade.provisional) return texts.provisional({ points: decimal(points) });
  if (scores.some((score) => score.part.isOfClient && score.points === null)) return texts.noClient();
  if (unjudged > maxUnjudged)
    return texts.unjudged({ points: decimal(points), top: decimal(points + unjudged) });
  return scores.some(({ part, given }) => part.byHand && !given) ? texts.byHand() : points;
}

function owedOf(parts: readonly Part[], evidence: Evidence, outcome: Outcome, maxUnjudged: number): string[] {
  const { record } = evidence;
  const scores = scoresOf(parts, { ...evidence, mark: undefined });
  const isTrusted =
    outcome.status === 'graded' && record?.stopped !== 'unreadable' && !record?.grade.provisional;
  const left = sumOf(scoresOf(parts, evidence).map(({ unjudged }) => unjudged));
  const isOwed = ({ part, points, unjudged }: PartScore): boolean =>
    points === null || (!isTrusted && !part.isOfClient) || (unjudged > 0 && left > maxUnjudged);
  return scores.filter((score) => score.part.outOf > 0 && isOwed(score)).map(({ part }) => part.id);
}

function verdictsByClause({ clauses, cases }: RunRecord): Map<string, Verdict> {
  const worstOf = (id: string): Verdict =>
    WORST_FIRST.find((worst) => cases.some(({ clause, verdict }) => clause === id && verdict === worst)) ??
    'skipped';
  return new Map(clauses.filter(({ applies }) => applies).map(({ id }) => [id, worstOf(id)]));
}

/** Joins the bench's points with the teacher's. A grade that cannot be trusted is left blank, with the reason. */
export function studentGradeOf(
  student: Student,
  evidence: Evidence,
  parts: readonly Part[],
  maxUnjudged: number,
): Omit<StudentGrade, 'changes'> {
  const { result, record, mark } = evidence;
  const outcome = result?.outcome ?? PENDING;
  const scores = scoresOf(parts, evidence);
  return {
    student,
    outcome,
    texts: result?.texts ?? {},
    judged: record?.grade ?? null,
    client: result?.client,
    clauses: record ? verdictsByClause(record) : new Map(),
    deaths: record?.deaths.filter(({ kind }) => kind !== 'full').length ?? 0,
    scores,
    owed: owedOf(parts, evidence, outcome, maxUnjudged),
    total: totalOf(scores, outcome, record, maxUnjudged),
    comment: mark?.comment ?? '',
  };
}
