// From what the bench observed to a student's grade: the policy, then the teacher's points, appeals and lateness.
import { clientResultOf, clientTexts } from '../../../reports/class/client.js';
import {
  outOfIn,
  type Part,
  type PartScore,
  type Student,
  type StudentGrade,
  sumOf,
} from '../../../reports/class/model.js';
import type { Tally, TeacherChange } from '../../../reports/record.js';
import { ownWords } from '../../../reports/teacher-facts.js';
import { verdictNames } from '../../../reports/texts.js';
import { textsUsedBy } from '../../../reports/texts-used.js';
import { allOf, anyOf, decimal, defineTexts, type Message, say } from '../../../text/messages.js';
import { type Appealed, withAppeal } from '../../engine/appeals.js';
import type { ClassAppeal } from '../override.js';
import type { Lateness } from './lateness.js';
import { type Evidence, scoresOf, studentGradeOf } from './student-grade.js';

const MOST_CLAUSES_NAMED = 5;

const texts = defineTexts('grading.ruling', {
  verdict: {
    en: '{id}: from {before} to {after}{whom}.{rest}',
    es: '{id}: de {before} a {after}{whom}.{rest}',
  },
  forClass: { en: ', for the whole class', es: ', para toda la clase' },
  unjudged: {
    en: ' It blocked {count|# case|# cases} ({clauses}), left unjudged.',
    es: ' Bloqueaba {count|# caso|# casos} ({clauses}), que {count|queda|quedan} sin juzgar.',
  },
  pass: {
    en: ' It blocked {count|# case|# cases} ({clauses}), now counted as passed.',
    es: ' Bloqueaba {count|# caso|# casos} ({clauses}), que ahora {count|cuenta como correcto|cuentan como correctos}.',
  },
  fail: {
    en: ' It blocked {count|# case|# cases} ({clauses}), left without points.',
    es: ' Bloqueaba {count|# caso|# casos} ({clauses}), que {count|sigue|siguen} sin puntuar.',
  },
  given: {
    en: '{title}: {points} out of {outOf}, given by the teacher.',
    es: '{title}: {points} sobre {outOf}, dados por el docente.',
  },
  replaced: {
    en: '{title}: {points} out of {outOf}, set by the teacher in place of the tests’ {earlier}.',
    es: '{title}: {points} sobre {outOf}, fijados por el docente en lugar de los {earlier} de las pruebas.',
  },
});

export interface Rulings {
  /** In the order in which they apply, so that the last has the last word. */
  readonly appeals: readonly ClassAppeal[];
  /** A message says why it is not known. */
  readonly lateness: Lateness | Message | undefined;
  /** Moodle shows a grade of the teacher's, so the report must not give another as final. */
  readonly isSettledInMoodle: boolean;
}

/** What one appeal did for one student. */
export interface Effect {
  readonly appeal: ClassAppeal;
  readonly leftUnjudged: boolean;
  /** The teacher's points replace the criterion that it is in. */
  readonly isMoot: boolean;
}

export interface Ruled extends Pick<Evidence, 'record' | 'clientRecord'> {
  readonly studentGrade: StudentGrade;
  readonly effects: readonly Effect[];
}

function tallyOf(scores: readonly PartScore[]): Tally {
  return {
    points: sumOf(scores.map(({ points }) => points ?? 0)),
    unjudged: sumOf(scores.map(({ unjudged }) => unjudged)),
  };
}

function describe({ id, verdict, blocked, isForClass }: ClassAppeal, { changed, freed }: Appealed): Message {
  const before = new Set(changed.map((result) => result.verdict));
  const clauses = allOf(new Set(freed.map(({ clause }) => clause)), MOST_CLAUSES_NAMED);
  return texts.verdict({
    id,
    before: anyOf([...before].map((each) => verdictNames[each]())),
    after: verdictNames[verdict](),
    whom: isForClass ? texts.forClass() : '',
    rest: freed.length > 0 ? texts[blocked ?? 'unjudged']({ count: freed.length, clauses }) : '',
  });
}

/** The client's points are also told in the server's report and in the class's. */
function withClientAsScored(evidence: Evidence): Evidence {
  const { result, record, clientRecord } = evidence;
  if (!result || !clientRecord) return evidence;
  const client = clientResultOf(null, clientRecord);
  const line = clientTexts.byHand({ summary: client.summary });
  const used = textsUsedBy(line);
  const byHand = record?.byHand.map((each) => (each.key === line.key ? line : each)) ?? [];
  return {
    ...evidence,
    result: { ...result, client, texts: { ...used, ...result.texts } },
    record: record && { ...record, byHand, texts: { ...used, ...record.texts } },
  };
}

/** Keeps the grade as it moves, so that each change starts from where the one before it ended. */
class Ledger {
  readonly changes: TeacherChange[] = [];

  constructor(public tally: Tally) {}

  add(kind: TeacherChange['kind'], what: Message, why: string, after: Tally): void {
    this.changes.push({
      kind,
      what: { en: say(what, 'en'), es: say(what, 'es') },
      why,
      before: this.tally,
      after,
    });
    this.tally = after;
  }
}

export function ruledOn(
  student: Student,
  observed: Evidence,
  { appeals, lateness, isSettledInMoodle }: Rulings,
  parts: readonly Part[],
  maxUnjudged: number,
): Ruled {
  const { mark } = observed;
  // The teacher's points come first, so that appeals and lateness both move the final grade.
  const scores = scoresOf(parts, { ...observed, mark: undefined });
  const ledger = new Ledger(tallyOf(scores));
  for (const [at, { part, points: earlier }] of scores.entries()) {
    const points = mark?.points.get(part.id);
    if (points === undefined) continue;
    scores[at] = { part, points, unjudged: 0, given: true };
    const given = { title: ownWords(part.title), points: decimal(points), outOf: decimal(part.outOf) };
    const what =
      earlier === null ? texts.given(given) : texts.replaced({ ...given, earlier: decimal(earlier) });
    ledger.add('points', what, '', tallyOf(scores));
  }

  let evidence = observed;
  const effects: Effect[] = [];
  for (const [at, appeal] of appeals.entries()) {
    for (const which of ['record', 'clientRecord'] as const) {
      const record = evidence[which];
      const appealed = record && withAppeal(record, appeal, appeals.slice(at + 1));
      if (!appealed || appealed.record === record) continue;
      evidence = { ...evidence, [which]: appealed.record };
      ledger.add('verdict', describe(appeal, appealed), appeal.why, tallyOf(scoresOf(parts, evidence)));
      const isReplaced = ({ clause }: { clause: string }): boolean =>
        record.clauses.some(({ id, criterion }) => id === clause && mark?.points.has(criterion));
      effects.push({
        appeal,
        leftUnjudged: !appeal.blocked && !appealed.freed.every(isReplaced),
        isMoot: [...appealed.changed, ...appealed.freed].every(isReplaced),
      });
    }
  }

  evidence = withClientAsScored(evidence);
  const graded = studentGradeOf(student, evidence, parts, maxUnjudged);
  let { total } = graded;
  if (lateness && 'costOf' in lateness) {
    const { points, unjudged } = ledger.tally;
    const less = (amount: number): number => sumOf([amount, -lateness.costOf(amount)]);
    const after = { points: less(points), unjudged: sumOf([less(points + unjudged), -less(points)]) };
    ledger.add('late', lateness.what(points), lateness.why, after);
    if (typeof total === 'number') total = after.points;
  } else if (lateness && typeof total === 'number') total = lateness;

  const { changes } = ledger;
  const { comment } = graded;
  const teacher =
    changes.length > 0 || comment !== ''
      ? {
          changes,
          comment,
          total: typeof total === 'number' && !isSettledInMoodle ? total : null,
          outOf: outOfIn(parts),
        }
      : undefined;
  const { record, clientRecord } = evidence;
  return {
    studentGrade: { ...graded, total, changes, teacher },
    record: record && teacher ? { ...record, teacher } : record,
    clientRecord,
    effects,
  };
}
