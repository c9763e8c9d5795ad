import { clientLetter, type WireEvent } from '../../protocol/transcript.js';
import type { CaseResult, Finding, TranscriptEntry } from '../../reports/record.js';
import { leavesOut, type Policy } from '../../settings/policy.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { type Conclusion, clauseOf, isCaseOf, type Remark, STAGES, type Stage } from './case.js';
import { judge } from './scoring.js';
import type { Settled } from './worker.js';

const texts = defineTexts('results', {
  mayBeTheSame: {
    en: '{message} That may only be the fault of {cause} again: mend it, and this can be judged.',
    es: '{message} Puede ser solo el fallo de {cause} otra vez: corrígelo y se podrá evaluar.',
  },
});

export interface Finished {
  readonly id: string;
  readonly expected: Message;
  readonly stage?: Stage;
  readonly settled: Settled;
  /** Why it is not reported. It may have been run all the same, to explain another. */
  readonly skipped?: Message | undefined;
}

export interface ResultContext {
  readonly policy: Policy;
  /** On the same clock as the wire events. */
  readonly startedAt: number;
  readonly usualCause: (caseId: string) => Message | null;
}

/** Turns attempts into the record's cases, and charges each loss to the first failure behind it. */
export function resultsOf(finished: readonly Finished[], context: ResultContext): CaseResult[] {
  const causeOf = causeFinder(finished);
  const applies = ({ settled: { conclusion }, skipped }: Finished): boolean =>
    !skipped && !!conclusion && !conclusion.aside;
  const judgedClauses = new Set(finished.filter(applies).map(({ id }) => clauseOf(id)));

  return finished.flatMap((each) => {
    const { id, expected, skipped } = each;
    const settled = skipped ? unreported(skipped) : each.settled;
    if (!settled.conclusion || (settled.conclusion.aside && judgedClauses.has(clauseOf(id)))) return [];
    const cause = skipped ? undefined : causeOf(each);
    const conclusion = charged(id, settled.conclusion, cause, context.policy);
    const log = [...new Set(settled.log)].sort((a, b) => a.at - b.at);
    const observed = {
      verdict: conclusion.verdict,
      ...findingOf(conclusion, log, conclusion.verdict === 'fail' ? context.usualCause(id) : null),
    } as const;
    const readings = settled.readings.map(({ point, reading, ...remark }) => ({
      point,
      reading,
      ...findingOf(remark, log, null),
    }));
    const unrepeated = settled.unrepeated ?? false;
    return {
      id,
      clause: clauseOf(id),
      expected,
      ...judge(observed, readings, unrepeated, context.policy),
      blockedBy:
        conclusion.verdict === 'blocked' && cause ? (cause.skipped ? clauseOf(cause.id) : cause.id) : null,
      unrepeated,
      observed,
      readings,
      durationMs: Math.round(settled.durationMs),
      transcript: transcriptOf(log, context.startedAt),
    };
  });
}

/** The failure that kept a case from being judged on its own: it blocked the case, or may explain what the case saw. */
export function hindranceOf({ verdict, blockedBy, message }: CaseResult): string | undefined {
  if (verdict === 'blocked') return blockedBy ?? undefined;
  const isInDoubt = message.key === texts.mayBeTheSame({ message: '', cause: '' }).key;
  return isInDoubt ? String(message.params?.cause) : undefined;
}

function unreported(message: Message): Settled {
  const conclusion = { verdict: 'skipped', message, evidence: [] } as const;
  return { conclusion, readings: [], log: [], alarming: false, stumbled: false, durationMs: 0 };
}

/**
 * A case is blocked only by a failure that the policy charges. A failure that another may explain is
 * lost with it where both are of one clause, and otherwise is not judged.
 */
function charged(
  id: string,
  conclusion: Conclusion,
  cause: Finished | undefined,
  policy: Policy,
): Conclusion {
  const isCharged = !!cause && !cause.settled.unrepeated && !leavesOut(policy, cause.id);
  const isNamed = conclusion.causes?.some((each) => clauseOf(`${each}/`) === clauseOf(cause?.id ?? ''));
  if (conclusion.verdict === 'blocked')
    return isCharged && isNamed ? conclusion : { ...conclusion, verdict: 'inconclusive' };
  if (conclusion.verdict !== 'fail' || !cause) return conclusion;
  const isLost =
    isCharged && [clauseOf(id), ...(conclusion.lostWith ?? [])].some((each) => isCaseOf(each, cause.id));
  if (isLost) return { ...conclusion, verdict: 'blocked', hint: undefined };
  const message = texts.mayBeTheSame({ message: conclusion.message, cause: cause.id });
  return { ...conclusion, verdict: 'inconclusive', message, hint: undefined };
}

/** Follows a case's causes to a failure that nothing else explains. Of two that explain each other, the gentler stands. */
function causeFinder(finished: readonly Finished[]): (start: Finished) => Finished | undefined {
  const rank = ({ stage = 'final' }: Finished): number => STAGES.indexOf(stage);
  const failures = finished
    // One that did not repeat costs nothing, but may have shown again in another case.
    .filter(({ settled }) => settled.conclusion?.verdict === 'fail' || settled.unrepeated)
    .sort((one, other) => rank(one) - rank(other));
  const suspectsOf = (each: Finished): Finished[] => {
    const { verdict, causes = [] } = each.settled.conclusion ?? {};
    // A missing feature explains what needs it, and no wrong answer elsewhere.
    const explains = (other: Finished): boolean =>
      other !== each && (verdict === 'blocked' || !other.settled.conclusion?.lack);
    return causes.flatMap((cause) =>
      failures.filter((other) => isCaseOf(cause, other.id) && explains(other)),
    );
  };
  const roots = new Map<Finished, Finished>();
  const leadsTo = (from: Finished, to: Finished): boolean => {
    const reached = new Set([from]);
    for (const each of reached) for (const next of suspectsOf(each)) reached.add(next);
    return reached.has(to);
  };
  const causeOf = (each: Finished): Finished | undefined => {
    const isGentler = (other: Finished): boolean => failures.indexOf(other) < failures.indexOf(each);
    const suspects = suspectsOf(each).filter((other) => !leadsTo(other, each) || isGentler(other));
    const suspect = suspects.find(({ id }) => clauseOf(id) === clauseOf(each.id)) ?? suspects[0];
    if (suspect && !roots.has(suspect)) roots.set(suspect, causeOf(suspect) ?? suspect);
    return suspect && roots.get(suspect);
  };
  return causeOf;
}

function findingOf(
  { message, hint, evidence }: Remark,
  log: readonly WireEvent[],
  usualCause: Message | null,
): Finding {
  const shown = new Set(evidence.flatMap(({ events }) => events));
  const indices = log.flatMap((event, at) => (shown.has(event) ? [at] : []));
  return { message, hint: hint ?? usualCause, evidence: indices };
}

/** Clients are lettered in the order in which this case met them. */
function transcriptOf(log: readonly WireEvent[], startedAt: number): TranscriptEntry[] {
  const clients = [...new Set(log.map((event) => event.client))];
  return log.map(({ at, client, direction, bytes, gloss }) => ({
    at: Math.round((at - startedAt) * 10) / 10,
    client: clientLetter(clients.indexOf(client)),
    direction,
    bytes: bytes.toString('base64'),
    ...(gloss && { gloss }),
  }));
}
