import type { Policy } from '../protocol/policy.js';
import type { Message } from '../protocol/text.js';
import type { WireEvent } from '../protocol/transcript.js';
import type { CaseResult, Finding, TranscriptEntry } from '../reports/record.js';
import { type Conclusion, clauseOf, type Remark } from './case.js';
import type { Settled } from './runner.js';
import { judge } from './scoring.js';

export interface Finished {
  readonly id: string;
  readonly expected: Message;
  readonly settled: Settled;
}

export interface ResultContext {
  readonly policy: Policy;
  /** On the same clock as the wire events. */
  readonly startedAt: number;
  readonly usualCause: (caseId: string) => Message | null;
}

/** Turns attempts into the record's cases, and finds the failure behind each blocked one. */
export function resultsOf(finished: readonly Finished[], context: ResultContext): CaseResult[] {
  return finished.flatMap(({ id, expected, settled }) => {
    if (!settled.conclusion) return [];
    const blockedBy =
      settled.conclusion.verdict === 'blocked' ? causeOf(id, settled.conclusion, finished) : null;
    const unexplained = settled.conclusion.verdict === 'blocked' && blockedBy === null;
    const log = [...new Set(settled.log)].sort((a, b) => a.at - b.at);
    const usualCause = context.usualCause(id);
    const observed = {
      verdict: unexplained ? 'inconclusive' : settled.conclusion.verdict,
      ...findingOf(settled.conclusion, log, settled.conclusion.verdict === 'fail' ? usualCause : null),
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
      blockedBy,
      unrepeated,
      observed,
      readings,
      durationMs: Math.round(settled.durationMs),
      transcript: transcriptOf(log, context.startedAt),
    };
  });
}

/** A failed case, or else a cause that was not run and so may have failed. */
function causeOf(
  blockedId: string,
  { causes = [] }: Conclusion,
  finished: readonly Finished[],
): string | null {
  const casesOf = (cause: string): Finished[] =>
    finished.filter(({ id }) => id !== blockedId && (id === cause || clauseOf(id) === cause));
  const verdictOf = ({ settled }: Finished): string | undefined => settled.conclusion?.verdict;
  const failed = causes.flatMap(casesOf).find((each) => verdictOf(each) === 'fail');
  if (failed) return failed.id;
  const notRun = causes.find((cause) => casesOf(cause).some((each) => verdictOf(each) === 'skipped'));
  return notRun === undefined ? null : (notRun.split('/')[0] ?? notRun);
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
    client: letterOf(clients.indexOf(client)),
    direction,
    bytes: bytes.toString('base64'),
    ...(gloss && { gloss }),
  }));
}

function letterOf(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : `${letter}${Math.floor(index / 26) + 1}`;
}
