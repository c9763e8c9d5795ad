import { type ComponentChild, h } from 'preact';
import { plainText } from '../../text/visible.js';
import { type Standing, SUBMISSION_FILES } from './model.js';

/** Always relative, whatever the submission is called. */
export function linkTo({ student, outcome }: Standing, file: string, label: string): ComponentChild {
  if (outcome.status === 'pending') return label;
  return h('a', { href: `./${encodeURIComponent(student.id)}/${file}` }, label);
}

export function studentLink(standing: Standing): ComponentChild {
  return linkTo(standing, SUBMISSION_FILES.report, plainText(standing.student.name || standing.student.id));
}
