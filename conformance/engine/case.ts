import type { WireEvent } from '../../protocol/transcript.js';
import type { Verdict } from '../../reports/record.js';
import type { Message } from '../../text/messages.js';

/** Gentle to rough, because probing kills real servers. */
export const STAGES = [
  /** Registering and logging in. */
  'login',
  /** One player's first game. */
  'alone',
  /** The plainest play, which the later cases build on. */
  'prelude',
  'ordinary',
  /** One game after another on the same connection. */
  'repeated',
  /** Moves and commands that must be refused. */
  'odd',
  /** Needs every place on the server. */
  'crowd',
  'races',
  /** Leaves games half-way, or sends commands out of place. */
  'leaving',
  /** Unknown and malformed commands. */
  'junk',
  /** Long messages, and letters that are not plain. */
  'strange',
  /** Plays several games at once. */
  'sharing',
  /** May leave a stale player in the queue. */
  'queue',
  /** Hostile bytes and broken connections. The server is looked at after each case. */
  'rough',
  /** Random input, where all before it has shown the server fit for that. It is as rough. */
  'fuzz',
  /** Looks back on the run, and needs no server. */
  'final',
] as const;
export type Stage = (typeof STAGES)[number];

export const SURVIVAL_CLAUSE = 'server.survives';
/** A death under fuzzing is put down to it. */
export const SURVIVAL_CASE = 'server.survives/fuzzed';

/** With `none`, accounts of its own are enough. A game's one queue is lent to each case as it asks. */
export type Isolation = 'none' | 'server';

/** How a case is run: beside others, alone, or alone and with longer waits to confirm what it found. */
export type Company = 'company' | 'alone' | 'careful';

export interface Case<Bench> {
  /** `<clause>/<what-it-tries>` */
  readonly id: string;
  readonly expected: Message;
  readonly stage: Stage;
  /** What it must have to itself. */
  readonly isolation: Isolation;
  /** It judges what the other cases did to the server, so it cannot be run without them. */
  readonly looksBack?: boolean;
  readonly run: (bench: Bench) => Promise<void>;
}

export function clauseOf(caseId: string): string {
  return caseId.slice(0, caseId.indexOf('/'));
}

/** A cause names a case, or a clause for all its cases. */
export function isCaseOf(cause: string, caseId: string): boolean {
  return caseId === cause || clauseOf(caseId) === cause;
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
  /** The cases or clauses whose failure would explain a `blocked` or a `fail`, likeliest first. */
  readonly causes?: readonly string[];
  /** Those of the causes that leave nothing of this case's clause, so that it is lost with them. */
  readonly lostWith?: readonly string[];
  /** It is the failure that stands for a missing feature. */
  readonly lack?: boolean;
  /** The case only passes through a missing feature. It is left out, unless its clause has no other. */
  readonly aside?: boolean;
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
export class NotApplicable extends Error {
  /** `remedy` where the user can make it apply, and the grade may then differ. */
  constructor(readonly remedy?: Message) {
    super();
  }
}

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

/** There is nothing of this case to judge on this server, through no fault of the case's clause. */
export function aside(message: Message): never {
  throw new Concluded({ verdict: 'inconclusive', message, evidence: [], aside: true });
}

/** If none of the causes turns out to have failed, the case is inconclusive instead. */
export function blocked(causes: readonly string[], message: Message, ...evidence: Evidence[]): never {
  throw new Concluded({ verdict: 'blocked', causes, message, evidence });
}

/** A case has done nothing yet, and needs what is being played on another copy of the server. */
export class Postponed extends Error {
  constructor(readonly until: Promise<unknown>) {
    super('The case is postponed');
  }
}

/** One run of one case. */
export interface Attempt {
  /** What would make the case apply, where it did not. */
  readonly remedy?: Message | undefined;
  /** Undefined where the case does not belong to this edition. */
  readonly conclusion: Conclusion | undefined;
  readonly readings: readonly (Remark & { readonly point: string; readonly reading: string })[];
  readonly log: readonly WireEvent[];
  /** Something happened that a dead or hung server would explain. */
  readonly alarming: boolean;
  /** It had run to its end with no such sign, so a death came only as its clients left. */
  readonly unharmed?: boolean;
  /** An ordinary step that has worked before on this server did not. */
  readonly stumbled: boolean;
  readonly durationMs: number;
}
