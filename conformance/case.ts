import type { Message } from '../protocol/text.js';
import type { WireEvent } from '../protocol/transcript.js';
import type { Verdict } from '../reports/record.js';

/** Gentle to rough, because probing kills real servers. */
export const STAGES = [
  /** Plain play, one case at a time. It shows whether later cases may overlap. */
  'prelude',
  'ordinary',
  /** Unknown commands, odd letters, long messages. */
  'odd',
  /** Needs every place on the server. */
  'crowd',
  'races',
  /** Leaves games half-way, or sends commands out of place. */
  'leaving',
  /** Plays several games at once, or may spoil the queue. */
  'sharing',
  /** Hostile bytes and broken connections. The server is looked at after each case. */
  'rough',
  /** Looks back on the run, and needs no server. */
  'final',
] as const;
export type Stage = (typeof STAGES)[number];

export interface Case<Bench> {
  /** `<clause>/<what-it-tries>` */
  readonly id: string;
  readonly expected: Message;
  readonly stage: Stage;
  readonly run: (bench: Bench) => Promise<void>;
}

export function clauseOf(caseId: string): string {
  return caseId.slice(0, caseId.indexOf('/'));
}

/** Anything that can show which bytes it rests on. */
export interface Evidence {
  readonly events: readonly WireEvent[];
}

export interface Remark {
  readonly message: Message;
  readonly hint?: Message | undefined;
  readonly evidence: readonly Evidence[];
}

export interface Conclusion extends Remark {
  readonly verdict: Verdict;
  /** For `blocked`: the cases or clauses whose failure would explain it, likeliest first. */
  readonly causes?: readonly string[];
  /** The bytes prove it whatever the timing, and a rerun might not meet the same phrase or race. */
  readonly conclusive?: boolean;
}

/** Ends a case early. */
export class Concluded extends Error {
  constructor(readonly conclusion: Conclusion) {
    super(conclusion.message.key);
  }
}

/** The case does not apply: it needs a part that this edition or this dialect lacks, or repeats a known fault. */
export class NotApplicable extends Error {}

export function fail(message: Message, ...evidence: Evidence[]): never {
  throw new Concluded({ verdict: 'fail', message, evidence });
}

export function failBecause(hint: Message, message: Message, ...evidence: Evidence[]): never {
  throw new Concluded({ verdict: 'fail', message, hint, evidence });
}

export function failConclusively(message: Message, ...evidence: Evidence[]): never {
  throw new Concluded({ verdict: 'fail', message, evidence, conclusive: true });
}

export function inconclusive(message: Message, ...evidence: Evidence[]): never {
  throw new Concluded({ verdict: 'inconclusive', message, evidence });
}

/** If none of the causes turns out to have failed, the case is inconclusive instead. */
export function blocked(causes: readonly string[], message: Message, ...evidence: Evidence[]): never {
  throw new Concluded({ verdict: 'blocked', causes, message, evidence });
}

/** One run of one case. */
export interface Attempt {
  /** Undefined where the case does not belong to this edition. */
  readonly conclusion: Conclusion | undefined;
  readonly readings: readonly (Remark & { readonly point: string; readonly reading: string })[];
  readonly log: readonly WireEvent[];
  /** Something happened that a dead or hung server would explain. */
  readonly alarming: boolean;
  /** An ordinary step that has worked before on this server did not. */
  readonly stumbled: boolean;
  readonly durationMs: number;
}
