// A teacher's ruling on a case or a clause. What each case observed stays in the record.
import type { CaseResult, RunRecord } from '../../reports/record.js';
import { policyOf } from '../../reports/recorded-policy.js';
import { verdictNames } from '../../reports/texts.js';
import { textsUsedBy } from '../../reports/texts-used.js';
import { leavesOut, type Tolerance } from '../../settings/policy.js';
import { defineTexts } from '../../text/messages.js';
import { hindranceOf } from './results.js';
import { gradeOf } from './scoring.js';

const texts = defineTexts('appeal', {
  ruled: {
    en: 'Set by the teacher: “{why}” Before that it was {verdict}: {message}',
    es: 'Fijado por el docente: «{why}» Antes era {verdict}: {message}',
  },
  freed: {
    en: 'It could not be judged apart from {id}, which the teacher has let pass. {message}',
    es: 'No se pudo juzgar al margen de {id}, que el docente ha dado por bueno. {message}',
  },
  noCase: { en: 'None of its cases applied.', es: 'No se aplicó ninguno de sus casos.' },
});

export interface Appeal {
  /** Of a case, or of a clause for all of its cases. */
  readonly id: string;
  readonly verdict: Tolerance;
  readonly why: string;
  /** What becomes of the cases that a forgiven failure blocked or put in doubt. They were not seen to work, so by default they are unjudged. */
  readonly blocked?: 'pass' | 'fail' | undefined;
}

export interface Appealed {
  readonly record: RunRecord;
  /** The cases whose verdict it set, as they were. */
  readonly changed: readonly CaseResult[];
  /** The other cases, which those had blocked. */
  readonly freed: readonly CaseResult[];
}

function ruled(result: CaseResult, verdict: Tolerance, why: string): CaseResult {
  const message = texts.ruled({ why, verdict: verdictNames[result.verdict](), message: result.message });
  return { ...result, verdict, message, hint: null };
}

/** Points go by cases, so a clause that has none gets one to carry the ruling. */
function standIn({ clauses, cases }: RunRecord, id: string): CaseResult[] {
  const clause = clauses.find((each) => each.id === id);
  if (!clause || cases.some((result) => result.clause === id)) return [];
  const observed = { verdict: 'skipped', message: texts.noCase(), hint: null, evidence: [] } as const;
  const empty = { blockedBy: null, unrepeated: false, readings: [], durationMs: 0, transcript: [] };
  return [{ id: `${id}/teacher`, clause: id, expected: clause.title, ...observed, observed, ...empty }];
}

function blockedBehind(forgiven: readonly string[], cases: readonly CaseResult[]): CaseResult[] {
  const reached = new Set(forgiven);
  const isFreed = (result: CaseResult): boolean => reached.has(hindranceOf(result) ?? '');
  for (const _ of reached) for (const { id } of cases.filter(isFreed)) reached.add(id);
  return cases.filter(isFreed);
}

function isAbout({ id }: Appeal, result: CaseResult): boolean {
  return result.id === id || result.clause === id;
}

/** It leaves alone what a `later` appeal is about, what the policy leaves out and what the run could not apply. */
export function withAppeal(record: RunRecord, appeal: Appeal, later: readonly Appeal[] = []): Appealed {
  const { id, verdict, why, blocked } = appeal;
  const policy = policyOf(record);
  const applying = new Set(record.clauses.filter(({ applies }) => applies).map((clause) => clause.id));
  const all = [...record.cases, ...standIn(record, id)];
  const open = all.filter(
    (result) =>
      applying.has(result.clause) &&
      !leavesOut(policy, result.id) &&
      !later.some((other) => isAbout(other, result)),
  );
  const changed = open.filter((result) => isAbout(appeal, result) && result.verdict !== verdict);
  const forgiven = verdict === 'fail' ? [] : changed.map((result) => result.id);
  const freed = blockedBehind(
    forgiven,
    open.filter((result) => !changed.includes(result)),
  );
  if (changed.length === 0) return { record, changed, freed };

  const cases = all.map((result): CaseResult => {
    if (changed.includes(result)) return ruled(result, verdict, why);
    if (!freed.includes(result)) return result;
    if (blocked === 'fail') return { ...result, verdict: 'blocked', blockedBy: hindranceOf(result) ?? id };
    if (blocked === 'pass') return ruled(result, blocked, why);
    return {
      ...result,
      verdict: 'inconclusive',
      message: texts.freed({ id, message: result.message }),
      hint: null,
    };
  });
  const grade = gradeOf({ ...record, cases, provisional: record.grade.provisional }, policy.without);
  const used = textsUsedBy(cases.map(({ message }) => message));
  return { record: { ...record, cases, grade, texts: { ...used, ...record.texts } }, changed, freed };
}
