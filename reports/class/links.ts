import { type ComponentChild, h } from 'preact';
import { plainText } from '../../text/visible.js';
import { evidenceAnchor } from '../html/report-page.js';
import { CLASS_FILES, type Student, type StudentGrade, SUBMISSION_FILES } from './model.js';

/** Always relative, whatever the submission is called. */
export function pathTo({ id }: Student, file: string): string {
  return `./${encodeURIComponent(id)}/${file}`;
}

/** A report goes to its student, and so has no way back to the class. The marking page frames it with one. */
export function markingPathTo({ id }: Student, clause?: string): string {
  const place = new URLSearchParams({ student: id, ...(clause && { at: evidenceAnchor(clause) }) });
  return `./${CLASS_FILES.marking}#${place}`;
}

export function linkTo({ student, outcome }: StudentGrade, file: string, label: string): ComponentChild {
  return outcome.status === 'pending' ? label : h('a', { href: pathTo(student, file) }, label);
}

export function studentLink(studentGrade: StudentGrade): ComponentChild {
  return linkTo(
    studentGrade,
    SUBMISSION_FILES.report,
    plainText(studentGrade.student.name || studentGrade.student.id),
  );
}
