import type { ComponentChild } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { criteriaTable, headlineNotes, verdictCounts } from '../grade-facts.js';
import { progressOf } from '../milestones.js';
import { byHandOf, finalGrade } from '../teacher-facts.js';
import { titles } from '../texts.js';
import { badge, el, figuresTable, scoreBar } from './elements.js';
import type { Part, ReportPage } from './report-page.js';

const texts = defineTexts('report.cover', {
  covers: {
    en: 'It covers what a connection can show. The checks by hand are not in it.',
    es: 'Cubre lo que se ve desde una conexión. No incluye lo que se revisa a mano.',
  },
  byHand: {
    en: 'No connection shows these, so they are left to the teacher.',
    es: 'Esto no se ve desde una conexión, así que queda para el profesor.',
  },
});

function criteria(page: ReportPage): ComponentChild {
  const { grade } = page.record;
  const { head, rows } = criteriaTable(page);
  const withBars = rows.map(([title, ...figures], index) => [
    el('.criterion', el('span', title), scoreBar(grade.criteria[index] ?? grade)),
    ...figures,
  ]);
  return el('.criteria', figuresTable(head, withBars));
}

function progress(page: ReportPage): ComponentChild {
  const steps = progressOf(page).map(({ title, look, text, isNext }) =>
    el(isNext ? `li.${look}.next` : `li.${look}`, el('b', title), el('span', text)),
  );
  return steps.length > 0 && el('ol.milestones', steps);
}

export function summary(page: ReportPage): ComponentChild {
  const { cases, teacher } = page.record;
  const counted = page.isGraded ? cases : cases.filter(({ verdict }) => verdict !== 'skipped');
  return el(
    '.card',
    el(page.isGraded ? 'p.grade' : 'p.grade.none', page.headline()),
    page.isGraded &&
      !finalGrade(teacher) &&
      byHandOf(page).length > 0 &&
      el('p.soft', page.own(texts.covers())),
    headlineNotes(page).map((note) => el('p.notice', note)),
    el(
      'p',
      verdictCounts(counted, page).map(({ verdict, text }) => [badge(verdict, text), ' ']),
    ),
    progress(page),
    page.isGraded && criteria(page),
  );
}

export function byHandPart(page: ReportPage): Part[] {
  const checks = byHandOf(page).map((check) => el('li', check));
  if (!page.isGraded || checks.length === 0) return [];
  const card = el('.card.unbroken', el('p.soft', page.own(texts.byHand())), el('ul.checks', checks));
  return [{ id: 'by-hand', title: page.own(titles.byHand()), body: [card] }];
}
