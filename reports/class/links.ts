import { type ComponentChild, h } from 'preact';
import { plainText } from '../../text/visible.js';
import { type StudentGrade, SUBMISSION_FILES } from './model.js';

/** Always relative, whatever the submission is called. */
export function linkTo({ student, outcome }: StudentGrade, file: string, label: string): ComponentChild {
  if (outcome.status === 'pending') return label;
  return h('a', { href: `./${encodeURIComponent(student.id)}/${file}` }, label);
}

export function studentLink(studentGrade: StudentGrade): ComponentChild {
  return linkTo(
    studentGrade,
    SUBMISSION_FILES.report,
    plainText(studentGrade.student.name || studentGrade.student.id),
  );
}
