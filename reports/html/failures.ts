import { type ComponentChild, h } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { bestFixes, blockedSentence, casesNamed, fixesTitle, hintFor, requirementOf } from '../digest.js';
import { labels, phrases, titles } from '../phrases.js';
import type { Cause } from '../record.js';
import { caseEntry, caseLink } from './case.js';
import { badge, el } from './page.js';
import { folded, idOf, type Part, type Sheet } from './sheet.js';

const texts = defineTexts('report.htmlFailures', {
  legend: {
    en: 'The shaded steps are the evidence. Bytes that do not print are marked: \\n is a line feed, \\r a carriage return, \\0 a NUL and \\xE1 a byte that is not UTF-8.',
    es: 'Los pasos sombreados son la evidencia. Los bytes que no se ven van marcados: \\n es un salto de línea, \\r un retorno de carro, \\0 un NUL y \\xE1 un byte que no es UTF-8.',
  },
});

export function fixesPart(sheet: Sheet): Part[] {
  const fixes = bestFixes(sheet.record).map((cause) => {
    const hint = hintFor(cause, sheet);
    return el(
      'li.card',
      el('p.worth', sheet.own(phrases.worth({ points: sheet.points(cause.points) }))),
      el('p', sheet.link('cause', cause.clause)),
      el('p', requirementOf(cause.clause, sheet)),
      hint && el('p.soft', `${sheet.own(labels.hint())}: ${hint}`),
    );
  });
  if (!sheet.isGraded || fixes.length === 0) return [];
  return [{ id: 'fixes', title: sheet.own(fixesTitle(sheet.record)), body: [el('ol.fixes', fixes)] }];
}

function causeCard(cause: Cause, sheet: Sheet): ComponentChild {
  const failed = casesNamed(cause.failed, sheet.record);
  const blocked = casesNamed(cause.blocked, sheet.record);
  const cost = sheet.own(phrases.costs({ points: sheet.points(cause.points) }));
  const [firstBlocked] = blocked;
  return h(
    'article',
    { class: 'card cause', id: sheet.anchor('cause', cause.clause) },
    el('h3', idOf(cause.clause), ' ', sheet.isGraded && badge('fail', cost)),
    el('p.lead', requirementOf(cause.clause, sheet)),
    failed.map((result, index) => caseEntry(result, sheet, index === 0)),
    // Where the clause's own cases did not run, a blocked one must tell what went wrong.
    failed.length === 0 && firstBlocked && el('p', sheet.recorded(firstBlocked.message)),
    firstBlocked &&
      folded(
        el('span.printed', blockedSentence(cause, sheet)),
        blocked.map((result) => caseLink(result, sheet)),
      ),
  );
}

export function failuresPart(sheet: Sheet): Part[] {
  const cards = sheet.record.grade.causes.map((cause) => causeCard(cause, sheet));
  const body = [el('p.soft.lead', sheet.own(texts.legend())), cards];
  return cards.length > 0 ? [{ id: 'failures', title: sheet.own(titles.failures()), body }] : [];
}
