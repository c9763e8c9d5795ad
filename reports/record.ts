import type { Direction } from '../protocol/transcript.js';
import type { Catalogue, Message, Text } from '../text/messages.js';
import type { FuzzSummary } from './fuzz-record.js';
import type { LoadSummary } from './load-record.js';

export const RECORD_FORMAT = 1;

export const VERDICTS = ['pass', 'warn', 'fail', 'blocked', 'inconclusive', 'skipped', 'error'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface TranscriptEntry {
  /** Milliseconds since the run began. */
  readonly at: number;
  readonly client: string;
  readonly direction: Direction;
  /** The exact bytes, in base64. */
  readonly bytes: string;
  /** What they mean, where they are a binary frame. They are then shown in hexadecimal. */
  readonly gloss?: Message;
}

/** Something to tell about a case, with the part of its transcript that shows it. */
export interface Finding {
  readonly message: Message;
  /** The likely cause. */
  readonly hint: Message | null;
  /** Indices into the case's transcript: what was sent, and what came back. */
  readonly evidence: readonly number[];
}

/** How the server settled an open point. The policy says what that is worth. */
export interface Reading extends Finding {
  readonly point: string;
  readonly reading: string;
}

/** What a case saw, before any policy. */
export interface Observation extends Finding {
  readonly verdict: Verdict;
}

/** The verdict and the finding are those of `observed` and `readings` under the record's policy. */
export interface CaseResult extends Finding {
  readonly id: string;
  readonly clause: string;
  /** What the case expects of the server. */
  readonly expected: Message;
  readonly verdict: Verdict;
  /** The id of the failed case that stopped this one, or its clause where that case was not run. */
  readonly blockedBy: string | null;
  /** It failed once in a way that may be timing, and not on the rerun. A `warn` under every policy. */
  readonly unrepeated: boolean;
  readonly observed: Observation;
  readonly readings: readonly Reading[];
  readonly durationMs: number;
  readonly transcript: readonly TranscriptEntry[];
}

export interface Criterion {
  readonly id: string;
  readonly title: Message;
  readonly weight: number;
  /** Its weight before any policy. */
  readonly rubricWeight?: number;
}

/** A part of the work that is built as one, such as the accounts. */
export interface Milestone {
  readonly title: Message;
  /** Globs over the ids of cases. A case belongs to the first milestone that matches it. */
  readonly cases: readonly string[];
}

export interface Clause {
  readonly id: string;
  readonly criterion: string;
  /** Completes "The server must …", or "The client must …". */
  readonly title: Message;
  /** Relative to the other clauses of its criterion. */
  readonly weight: number;
  /** Its weight before any policy. */
  readonly rubricWeight?: number;
  /** False where no policy could make this run apply it. */
  readonly judgeable?: boolean;
  /** False where this run cannot apply it at all. Its weight goes to the rest of its criterion. */
  readonly applies: boolean;
}

export interface Score {
  readonly points: number;
  /** The most that the unjudged cases could add. */
  readonly unjudged: number;
  readonly outOf: number;
}

export interface ClauseScore extends Score {
  readonly id: string;
}

export interface CriterionScore extends Score {
  readonly id: string;
  readonly clauses: readonly ClauseScore[];
}

/** A root cause: a failed clause, and all that it costs with the cases that it blocks. */
export interface Cause {
  readonly clause: string;
  readonly points: number;
  /** The part of `points` that its blocked cases lose. */
  readonly blockedPoints?: number;
  readonly failed: readonly string[];
  readonly blocked: readonly string[];
}

export interface Grade extends Score {
  readonly criteria: readonly CriterionScore[];
  /** Dearest first. */
  readonly causes: readonly Cause[];
  /** The run ended early, so a rerun may earn more. */
  readonly provisional: boolean;
}

export interface Death {
  readonly kind: 'died' | 'hung' | 'full';
  /** The case that was running, or null during discovery. */
  readonly during: string | null;
  /** Names the last thing that the bench did. */
  readonly message: Message;
  readonly restarted: boolean;
  /** The last lines that a launched server printed before it. */
  readonly output?: string;
}

export interface Launch {
  readonly command: string;
  readonly starts: number;
  /** The end of what the server wrote to its standard output and error. */
  readonly output: string;
}

export type Tally = Pick<Score, 'points' | 'unjudged'>;

/** An appeal, points from `marks.csv`, or what a deadline did, with the whole grade on each side of it. */
export interface TeacherChange {
  readonly kind: 'verdict' | 'points' | 'late';
  readonly what: Text;
  /** In the teacher's words. It may be empty. */
  readonly why: string;
  readonly before: Tally;
  readonly after: Tally;
}

export interface TeacherPart {
  /** In the order in which they were made. */
  readonly changes: readonly TeacherChange[];
  readonly comment: string;
  /** The grade with all of them, or null where the bench gives none. */
  readonly total: number | null;
  readonly outOf: number;
}

export interface RunRecord {
  readonly format: typeof RECORD_FORMAT;
  readonly version: string;
  readonly game: string;
  /** The built-in game that a user's suite builds on. */
  readonly extends?: string;
  /** It is a server unless this says otherwise. */
  readonly judged?: 'client';
  readonly subject: 'reference' | 'remote' | 'launched';
  readonly target: string;
  readonly seed: number;
  readonly startedAt: string;
  readonly durationMs: number;
  /** Why the run stopped before its last case: Ctrl-C, a server that was gone or never reached, or one that the bench could not read. */
  readonly stopped: 'interrupted' | 'server-lost' | 'unreachable' | 'unreadable' | null;
  /** The command-line words that repeat this run, without `--only`. */
  readonly invocation: readonly string[];
  readonly policy: object;
  /** As a dialect file would hold it. */
  readonly dialect: object;
  /** What discovery found, or why it found nothing, for people. */
  readonly discovered: readonly Message[];
  readonly criteria: readonly Criterion[];
  readonly clauses: readonly Clause[];
  /** In the order in which they are built. The criteria follow, with the cases that these leave. */
  readonly milestones?: readonly Milestone[];
  /** The cases that were asked for and are not in `cases`, with what would make each apply, if the user can. */
  readonly inapplicable?: readonly { readonly id: string; readonly remedy: Message | null }[];
  /** What to write next, for a server that is too young to be graded. */
  readonly nextStep?: Message;
  /** What no socket shows, left to the teacher. */
  readonly byHand: readonly Message[];
  readonly cases: readonly CaseResult[];
  readonly deaths: readonly Death[];
  /** What the run learnt as it went: the phrases that it solved, and the inputs that it stopped sending. */
  readonly learnt?: { readonly phrases: readonly string[]; readonly killers: readonly string[] };
  readonly launch: Launch | null;
  readonly grade: Grade;
  /** Only in a class. `cases` and `grade` then include its appeals, and nothing else of it. */
  readonly teacher?: TeacherPart;
  readonly fuzz?: FuzzSummary;
  readonly load?: LoadSummary;
  /** Every sentence that the messages above use, so that a record needs nothing else to be read. */
  readonly texts: Catalogue;
}
