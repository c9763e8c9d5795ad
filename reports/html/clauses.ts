import { type ComponentChild, h } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { casesLine, criterionTitle } from '../grade-facts.js';
import type { Clause, Score, Verdict } from '../record.js';
import { caseEntry, caseLink } from './case.js';
import { badge, el } from './elements.js';
import { evidenceAnchor, type Part, type ReportPage } from './report-page.js';

/** A clause takes the first of these that one of its cases has. */
const WORST_FIRST: readonly Verdict[] = ['fail', 'blocked', 'error', 'inconclusive', 'warn', 'pass'];

const texts = defineTexts('report.clauses', {
  title: { en: 'Every clause and case', es: 'Todas las cláusulas y sus casos' },
  tried: { en: 'The clauses that were tried', es: 'Las cláusulas que se han probado' },
  legend: {
    en: 'Open a clause to see its cases, and a case to see what was said.',
    es: 'Abre una cláusula para ver sus casos, y un caso para ver la conversación.',
  },
  notWhole: {
    en: 'A clause that passed here may still fail in a whole run, which tries more cases.',
    es: 'Una cláusula correcta aquí puede fallar en una ejecución completa, que prueba más casos.',
  },
  partly: { en: 'partly judged', es: 'incompleto' },
  notApplied: { en: 'does not apply', es: 'no se aplica' },
});

function figures(score: Score | undefined, page: ReportPage): ComponentChild {
  if (!page.isGraded) return null;
  if (!score) return el('span.number.soft', page.own(texts.notApplied()));
  const { points, unjudged, outOf } = score;
  const top = unjudged > 0 ? `–${page.number(points + unjudged)}` : '';
  return el('span.number', `${page.number(points)}${top} / ${page.number(outOf)}`);
}

/** A clause with points still open must not read as green. */
function state(worst: Verdict | undefined, score: Score | undefined, page: ReportPage): ComponentChild {
  const isOpen = (worst === 'pass' || worst === 'warn') && page.isGraded && (score?.unjudged ?? 0) > 0;
  return isOpen ? badge('skipped', page.own(texts.partly())) : page.badge(worst ?? 'skipped');
}

function clauseEntry({ id }: Clause, score: Score | undefined, page: ReportPage): ComponentChild {
  const cases = page.record.cases.filter(({ clause }) => clause === id);
  const worst = WORST_FIRST.find((verdict) => cases.some((result) => result.verdict === verdict));
  if (!worst && !page.isGraded) return null;
  const isCause = page.anchor('cause', id) !== undefined;
  const name = el('span.name', page.named('clause', id));
  return h(
    'details',
    { class: 'clause', id: page.anchor('clause', id) },
    el('summary', el('span', state(worst, score, page)), name, figures(score, page)),
    h(
      'div',
      // A failure is told under its cause. A browser unfolds whatever hides the place that a link names.
      { class: 'cases', id: isCause ? undefined : evidenceAnchor(id) },
      el('p.soft', casesLine(cases, page)),
      cases.map((result) => (result.verdict === 'fail' ? caseLink : caseEntry)(result, page)),
    ),
  );
}

export function clausesPart(page: ReportPage): Part[] {
  const { grade, clauses, stopped } = page.record;
  const cards = grade.criteria.flatMap((criterion) => {
    const scoreOf = ({ id }: Clause): Score | undefined => criterion.clauses.find((score) => score.id === id);
    const entries = clauses
      .filter((clause) => clause.criterion === criterion.id)
      .map((clause) => clauseEntry(clause, scoreOf(clause), page));
    const heading = el('h3', criterionTitle(criterion.id, page), ' ', figures(criterion, page));
    return entries.some(Boolean) ? [el('.card.clauses', heading, entries)] : [];
  });
  if (stopped === 'unreachable' || cards.length === 0) return [];
  const title = page.own(page.isGraded ? texts.title() : texts.tried());
  return [
    {
      id: 'clauses',
      title,
      body: [
        !page.isGraded && el('p.soft', page.own(texts.notWhole())),
        el('p.soft.screen-only', page.own(texts.legend())),
        cards,
      ],
    },
  ];
}
