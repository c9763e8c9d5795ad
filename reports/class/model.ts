import { rounded } from '../../text/locale.js';
import type { Catalogue, Message, Text } from '../../text/messages.js';
import type { Grade, TeacherChange, TeacherPart, Verdict } from '../record.js';

/** Only `graded` has a grade that can stand by itself. None of the others is a zero. */
export const STATUSES = [
  'graded',
  'timed-out',
  'over-limit',
  'did-not-start',
  'did-not-build',
  'no-server',
  'several-servers',
  'refused',
  'unreachable',
  'error',
  'pending',
] as const;
export type Status = (typeof STATUSES)[number];

export interface Student {
  /** The name of the submission's folder among the results. */
  readonly id: string;
  readonly name: string;
  /** The number in Moodle's name for it: a participant's or, in a team assignment, a group's. */
  readonly participant: string | null;
  /** What Moodle wants before the name of a feedback file. */
  readonly feedbackPrefix: string | null;
}

/** A command that was run for a submission. */
export interface Step {
  readonly kind: 'build' | 'launch' | 'judge';
  readonly folder: string;
  readonly command: string;
  /** Null if it worked. */
  readonly failure: Message | null;
  readonly output: string;
}

/** What became of a submission. */
export interface Outcome {
  readonly status: Status;
  readonly reason: Message | null;
  /** What the teacher should know, whatever the status. */
  readonly notes: readonly Message[];
  readonly steps: readonly Step[];
}

/** A part of the rubric: a criterion that the bench judges, or one that the teacher does. */
export interface Part {
  readonly id: string;
  readonly title: Text;
  readonly outOf: number;
  readonly byHand: boolean;
  /** Its points are in the client's record. */
  readonly isOfClient?: boolean | undefined;
}

/** What became of a submission's client. */
export interface ClientResult {
  readonly summary: Message;
  readonly hasRecord: boolean;
}

export interface PartScore {
  readonly part: Part;
  readonly points: number | null;
  readonly unjudged: number;
  /** The teacher gave these points. */
  readonly given: boolean;
}

export interface StudentGrade {
  readonly student: Student;
  readonly outcome: Outcome;
  /** The sentences of `outcome`. */
  readonly texts: Catalogue;
  /** The bench's grade, after appeals and before the teacher's points. */
  readonly judged: Grade | null;
  readonly client?: ClientResult | undefined;
  readonly clauses: ReadonlyMap<string, Verdict>;
  /** How often its server died or hung. */
  readonly deaths: number;
  /** The parts that the class's grades cover. */
  readonly scores: readonly PartScore[];
  /** The ids of the parts that only the teacher can give: those by hand, and any that the bench cannot vouch for. */
  readonly owed: readonly string[];
  /** The teacher's points, appeals and lateness. */
  readonly changes: readonly TeacherChange[];
  /** What the student's report says of those. */
  readonly teacher?: TeacherPart | undefined;
  /** The grade, less any penalty, or why it is left blank. */
  readonly total: number | Message;
  readonly comment: string;
}

export interface ClauseHeading {
  readonly id: string;
  readonly criterion: string;
  readonly title: Text;
}

export interface ClassReport {
  readonly title: string;
  /** Those given by hand are here only once the teacher has given some. */
  readonly parts: readonly Part[];
  /** All the rubric's points, given yet or not. */
  readonly fullMark: number;
  readonly clauses: readonly ClauseHeading[];
  readonly studentGrades: readonly StudentGrade[];
  /** What to know before uploading. */
  readonly remarks: readonly Message[];
}

export const CLASS_FILES = {
  page: 'index.html',
  marking: 'marking.html',
  similarityPage: 'similarity.html',
  similarity: 'similarity.csv',
  pairs: 'similarity',
  grades: 'grades.csv',
  marks: 'marks.csv',
  worksheet: 'worksheet.csv',
  feedback: 'feedback.zip',
  overrides: 'overrides',
  roster: 'class.json',
  filled: 'filled.json',
} as const;

export const SUBMISSION_FILES = {
  /** As it was judged. */
  record: 'run.json',
  /** As it is scored now, with the teacher's changes. */
  graded: 'graded.json',
  report: 'report.html',
  clientRecord: 'client.json',
  clientReport: 'client.html',
  log: 'log.html',
  outcome: 'status.json',
} as const;

export function sumOf(values: readonly number[]): number {
  return rounded(values.reduce((sum, value) => sum + value, 0));
}

export function outOfIn(parts: readonly Part[]): number {
  return sumOf(parts.map(({ outOf }) => outOf));
}
