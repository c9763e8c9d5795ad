import type { Evidence, Message } from '../../../kit/engine.js';
import { type Fault as AnyFault, Stop } from '../../../kit/fuzz.js';
import type { ClauseId } from '../clauses.js';

export type Fault = AnyFault<ClauseId>;

export function fail(clause: ClauseId, symptom: string, message: Message, ...evidence: Evidence[]): never {
  throw new Stop({ clause, symptom, message, evidence });
}

function isAboutLength({ clause }: AnyFault): boolean {
  return clause === 'message.limit' || clause === 'message.overflow';
}

/** A fault may turn out to be plainer than it looked: one of a shorter message, or of no odd message at all. */
export function isSameFault(sought: AnyFault, found: AnyFault): boolean {
  if (sought.symptom === 'with-terminator') return found.symptom === 'split';
  if (sought.reading || found.reading || sought.verdict !== found.verdict) return false;
  const sameSymptom = found.symptom === sought.symptom;
  return isAboutLength(sought)
    ? sameSymptom || isAboutLength(found)
    : sameSymptom && sought.symptom === 'total';
}
