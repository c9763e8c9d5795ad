import { type ComponentChild, h } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { causesOf, nextStepOf, type ToldCause, unwrittenParts } from '../failure-facts.js';
import { labels, titles } from '../texts.js';
import { caseEntry, caseLink } from './case.js';
import { badge, el } from './elements.js';
import { evidenceAnchor, folded, type Part, type ReportPage } from './report-page.js';

const texts = defineTexts('report.htmlFailures', {
  legend: {
    en: 'The shaded steps are the evidence. Bytes that do not print are marked: \\n is a line feed, \\r a carriage return, \\0 a NUL and \\xE1 a byte that is not UTF-8.',
    es: 'Los pasos sombreados son la evidencia. Los bytes que no se ven van marcados: \\n es un salto de línea, \\r un retorno de carro, \\0 un NUL y \\xE1 un byte que no es UTF-8.',
  },
});

export function fixesPart(page: ReportPage): Part[] {
  const next = nextStepOf(page);
  if (!page.isGraded || !next) return [];
  const fixes = next.fixes.map(({ clause, worth, hint }) =>
    el(
      'li.card',
      el('p.worth', worth),
      el('p', page.link('cause', clause)),
      hint && el('p.soft', `${page.own(labels.hint())}: ${hint}`),
    ),
  );
  return [{ id: 'fixes', title: page.own(next.title), body: [el('ol.fixes', fixes)] }];
}

function causeCard(cause: ToldCause, page: ReportPage): ComponentChild {
  const { failed, blocked, cost } = cause;
  const [firstBlocked] = blocked;
  return h(
    'article',
    { class: 'card cause', id: page.anchor('cause', cause.clause) },
    h(
      'h3',
      { id: evidenceAnchor(cause.clause) },
      el('span', page.named('cause', cause.clause)),
      ' ',
      page.isGraded && badge('fail', cost),
    ),
    page.isGraded && cause.split && el('p.soft.lead', cause.split),
    failed.map((result, index) => caseEntry(result, page, index === 0)),
    // Where the clause's own cases did not run, a blocked one must tell what went wrong.
    failed.length === 0 && firstBlocked && el('p', page.recorded(firstBlocked.message)),
    firstBlocked &&
      folded(
        el('span.printed', cause.blocks),
        blocked.map((result) => caseLink(result, page)),
      ),
  );
}

export function failuresPart(page: ReportPage): Part[] {
  const cardsOf = (causes: ToldCause[]): ComponentChild[] => causes.map((cause) => causeCard(cause, page));
  const cards = [
    ...cardsOf(causesOf(page).filter(({ unwritten }) => !unwritten)),
    ...unwrittenParts(page).map(({ line, causes }) => folded(el('span.printed', line), cardsOf(causes))),
  ];
  const body = [el('p.soft.lead', page.own(texts.legend())), cards];
  return cards.length > 0 ? [{ id: 'failures', title: page.own(titles.failures()), body }] : [];
}
