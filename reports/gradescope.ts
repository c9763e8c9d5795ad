import { defineTexts, type Language } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { hasGrade } from './coverage.js';
import { requirementOf } from './failure-facts.js';
import { casesLine, headlineNotes } from './grade-facts.js';
import { renderJson } from './json.js';
import { plainCase, plainPage } from './plain-case.js';
import type { CaseResult, ClauseScore, RunRecord, Verdict } from './record.js';
import { fixesSection } from './terminal/failures.js';
import { type Page, spaced } from './terminal/page.js';
import { deathsSection } from './terminal/remarks.js';
import { byHandSection, teacherSection } from './terminal/summary.js';

const MOST_CASES_IN_FULL = 3;
const TOLD_IN_ORDER: readonly Verdict[] = ['fail', 'blocked', 'error', 'inconclusive', 'warn'];

const texts = defineTexts('report.gradescope', {
  unjudged: { en: '{name} (not judged: {points})', es: '{name} (sin juzgar: {points})' },
  lowEnd: {
    en: 'The score counts only the points that were earned. The teacher decides on those not judged.',
    es: 'La puntuación solo cuenta los puntos obtenidos. Sobre los no juzgados decide el profesor.',
  },
});

function outputOf(cases: readonly CaseResult[], page: Page): string {
  const told = TOLD_IN_ORDER.flatMap((verdict) => cases.filter((result) => result.verdict === verdict));
  const rest = told.slice(MOST_CASES_IN_FULL);
  return spaced([
    [casesLine(cases, page)],
    ...told.slice(0, MOST_CASES_IN_FULL).map((result) => plainCase(result, page)),
    rest.flatMap(({ id, message }) => page.paragraph('  - ', `${plainText(id)}: ${page.recorded(message)}`)),
  ]).join('\n');
}

function testOf({ id, points, unjudged, outOf }: ClauseScore, number: string, page: Page): object {
  const cases = page.record.cases.filter(({ clause }) => clause === id);
  const has = (...verdicts: Verdict[]): boolean => cases.some(({ verdict }) => verdicts.includes(verdict));
  const name = [plainText(id), requirementOf(id, page)].filter(Boolean).join(': ');
  const status = has('fail', 'blocked') ? 'failed' : 'passed';
  return {
    name: unjudged > 0 ? page.own(texts.unjudged({ name, points: page.points(unjudged) })) : name,
    name_format: 'text',
    number,
    // Gradescope knows only passed and failed, and a clause that was not judged is neither.
    ...(has('pass', 'warn', 'fail', 'blocked') && { score: points, max_score: outOf, status }),
    output: outputOf(cases, page),
    output_format: 'text',
    visibility: 'visible',
  };
}

/** Gradescope's `results.json`, with one test for each clause, since clauses carry the points. */
export function renderGradescope(record: RunRecord, language: Language): string {
  const page = plainPage(record, language);
  const { grade, durationMs } = record;
  const graded = hasGrade(record);
  const lowEnd = grade.unjudged > 0 ? [page.own(texts.lowEnd())] : [];
  const output = spaced([
    [page.headline(), ...headlineNotes(page), ...lowEnd].flatMap((line) => page.paragraph('', line)),
    teacherSection(page),
    graded ? fixesSection(page) : [],
    deathsSection(page),
    graded ? byHandSection(page) : [],
  ]);
  return renderJson({
    score: record.teacher?.total ?? grade.points,
    execution_time: Math.round(durationMs / 1000),
    output: output.join('\n'),
    output_format: 'text',
    tests: grade.criteria.flatMap(({ clauses }, criterion) =>
      clauses.map((score, clause) => testOf(score, `${criterion + 1}.${clause + 1}`, page)),
    ),
  });
}
