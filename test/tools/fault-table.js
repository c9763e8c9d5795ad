// The table of a game's seeded faults: a row for each clause, with each fault's name and grade.
import { table } from './generated-docs.js';

export const gradeText = ({ points, unjudged }) =>
  unjudged > 0 ? `${points}–${Number((points + unjudged).toFixed(2))}` : `${points}`;

/** Each result is `{ id, grade, caught, others }`, where `others` are the other clauses that it fails. */
export function faultTable(results) {
  const rows = new Map();
  for (const { id, grade, caught, others } of results) {
    const [clause, name] = id.split('/');
    const notes = [...(caught ? [] : ['**missed**']), ...others.map((other) => `also \`${other}\``)];
    const entry = `\`${name}\` ${gradeText(grade)}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
    rows.set(clause, [...(rows.get(clause) ?? []), entry]);
  }
  return table(
    ['Clause', 'Faults, and their grades'],
    [...rows].map(([clause, entries]) => [`\`${clause}\``, entries.join(', ')]),
  );
}

export function listsFault(page, id) {
  const [clause, name] = id.split('/');
  return page.split('\n').some((line) => line.startsWith(`| \`${clause}\``) && line.includes(`\`${name}\``));
}
