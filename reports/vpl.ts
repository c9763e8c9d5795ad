import { rounded } from '../text/locale.js';
import { defineTexts, type Language, type Message, UserError } from '../text/messages.js';
import { hasGrade } from './coverage.js';
import { headlineNotes } from './grade-facts.js';
import { plainOptions } from './plain-case.js';
import type { RunRecord } from './record.js';
import { finalGrade } from './teacher-facts.js';
import { failuresSection, fixesSection } from './terminal/failures.js';
import { Page } from './terminal/page.js';
import { deathsSection, remarkSections } from './terminal/remarks.js';
import { byHandSection, resultSection, teacherSection } from './terminal/summary.js';

/** Past this share of unjudged points, the low end of the range would be an unfair grade. */
const MOST_UNJUDGED = 0.1;
/** The last character of each of VPL's marks: `:=>>`, `--|>` and `<|--`. */
const END_OF_A_MARK = /(?<=:=>|--\|)>|(?<=<\|-)-/g;

const texts = defineTexts('report.vpl', {
  title: { en: 'Grade', es: 'Nota' },
  proposed: {
    en: 'Proposed grade: {grade} out of {max}, from the {points} earned out of {outOf}. It leaves out what is checked by hand.',
    es: 'Nota propuesta: {grade} sobre {max}, por lo obtenido ({points}) sobre {outOf}. No incluye lo que se revisa a mano.',
  },
  withheld: {
    en: 'No grade is proposed, since too much was not judged. The teacher must look at it.',
    es: 'No se propone nota, porque ha quedado demasiado sin juzgar. Debe revisarlo el profesor.',
  },
  badRange: {
    en: 'VPL_GRADEMIN and VPL_GRADEMAX must be numbers, the first below the second, not "{min}" and "{max}".',
    es: 'VPL_GRADEMIN y VPL_GRADEMAX deben ser números, el primero menor que el segundo, no "{min}" y "{max}".',
  },
});

interface GradeRange {
  readonly min: number;
  readonly max: number;
}

/** The activity's range, where VPL has set one. */
export function gradeRangeOf(env: NodeJS.ProcessEnv): GradeRange | undefined {
  const { VPL_GRADEMIN: low, VPL_GRADEMAX: high } = env;
  if (!high) return undefined;
  const numberOf = (text: string): number => Number(text.replace(',', '.'));
  const [min, max] = [numberOf(low ?? ''), numberOf(high)];
  if (Number.isFinite(max - min) && min < max) return { min, max };
  throw new UserError(texts.badRange({ min: low ?? '', max: high }));
}

/** Every line under a heading is preformatted and holds no mark, so a server cannot print its own grade. */
class Comments extends Page {
  override section(title: Message, body: readonly string[]): string[] {
    if (body.length === 0) return [];
    const disarmed = (line: string): string =>
      line.replace(END_OF_A_MARK, (end) => (end === '>' ? '\\x3E' : '\\x2D'));
    return [`-${this.own(title)}`, ...body.map((line) => `>${disarmed(line)}`)];
  }
}

function proposedGrade(record: RunRecord, { min, max }: GradeRange): number | undefined {
  const { teacher } = record;
  if (teacher?.changes.length)
    return teacher.total === null
      ? undefined
      : rounded(min + ((max - min) * teacher.total) / (teacher.outOf || 1));
  const { points, unjudged, outOf, provisional } = record.grade;
  if (!hasGrade(record) || provisional || outOf === 0 || unjudged > outOf * MOST_UNJUDGED) return undefined;
  return rounded(min + (max - min) * Math.min(points / outOf, 1));
}

/** What an evaluation script of Moodle's Virtual Programming Lab prints. */
export function renderVpl(
  record: RunRecord,
  language: Language,
  range: GradeRange = { min: 0, max: record.grade.outOf },
): string {
  const page = new Comments(record, plainOptions(language));
  const grade = proposedGrade(record, range);
  const proposal =
    grade === undefined
      ? texts.withheld()
      : texts.proposed({
          grade: page.number(grade),
          max: page.number(range.max),
          points: page.points(record.grade.points),
          outOf: page.number(record.grade.outOf),
        });
  const opening = [
    page.headline(),
    ...headlineNotes(page),
    ...(finalGrade(record.teacher) ? [] : [page.own(proposal)]),
  ];
  const ifGraded = (section: (page: Page) => string[]): string[] => (hasGrade(record) ? section(page) : []);
  const comments = [
    page.section(
      texts.title(),
      opening.flatMap((line) => page.paragraph('', line)),
    ),
    teacherSection(page),
    ifGraded(fixesSection),
    failuresSection(page, hasGrade(record)),
    deathsSection(page),
    ...remarkSections(page),
    ifGraded(byHandSection),
    ifGraded(resultSection),
  ];
  return [
    '<|--',
    ...comments.flat(),
    '--|>',
    ...(grade === undefined ? [] : [`Grade :=>>${grade}`]),
    '',
  ].join('\n');
}
