import type { ClassReport, ClauseHeading } from './model.js';

const NEARLY_EVERYONE = 0.75;
const FEWEST_TO_COMPARE = 3;
const BANDS = 10;

interface CommonFailure {
  readonly clause: ClauseHeading;
  readonly failed: number;
  readonly judged: number;
}

/** Blocked and unjudged clauses count on neither side: they say nothing of the clause itself. */
export function commonFailures({ clauses, studentGrades }: ClassReport): CommonFailure[] {
  return clauses
    .map((clause) => {
      const verdicts = studentGrades.map((studentGrade) => studentGrade.clauses.get(clause.id));
      const count = (...wanted: unknown[]): number =>
        verdicts.filter((verdict) => wanted.includes(verdict)).length;
      return { clause, failed: count('fail'), judged: count('fail', 'pass', 'warn') };
    })
    .filter(({ failed, judged }) => failed >= FEWEST_TO_COMPARE && failed >= NEARLY_EVERYONE * judged)
    .sort((a, b) => b.failed / b.judged - a.failed / a.judged);
}

/** The grades that are not blank, lowest first. */
export function gradesIn({ studentGrades }: ClassReport): number[] {
  return studentGrades
    .flatMap(({ total }) => (typeof total === 'number' ? [total] : []))
    .sort((a, b) => a - b);
}

export function medianOf(sorted: readonly number[]): number {
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** How many grades fall in each tenth of `outOf`. Full marks belong to the last. */
export function spreadOf(grades: readonly number[], outOf: number): number[] {
  const bandOf = (grade: number): number => Math.min(BANDS - 1, Math.floor((BANDS * grade) / outOf));
  return Array.from({ length: BANDS }, (_, band) => grades.filter((grade) => bandOf(grade) === band).length);
}
