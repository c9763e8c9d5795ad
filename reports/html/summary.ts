import type { ComponentChild } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { titles } from '../phrases.js';
import { criteriaTable, headlineNotes, verdictCounts } from '../tally.js';
import { badge, el, figuresTable, scoreBar } from './page.js';
import type { Part, Sheet } from './sheet.js';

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

function criteria(sheet: Sheet): ComponentChild {
  const { grade } = sheet.record;
  const { head, rows } = criteriaTable(sheet);
  const withBars = rows.map(([title, ...figures], index) => [
    el('.criterion', el('span', title), scoreBar(grade.criteria[index] ?? grade)),
    ...figures,
  ]);
  return el('.criteria', figuresTable(head, withBars));
}

export function summary(sheet: Sheet): ComponentChild {
  const { cases, byHand } = sheet.record;
  const counted = sheet.isGraded ? cases : cases.filter(({ verdict }) => verdict !== 'skipped');
  return el(
    '.card',
    el(sheet.isGraded ? 'p.grade' : 'p.grade.none', sheet.headline()),
    sheet.isGraded && byHand.length > 0 && el('p.soft', sheet.own(texts.covers())),
    headlineNotes(sheet).map((note) => el('p.notice', note)),
    el(
      'p',
      verdictCounts(counted, sheet).map(({ verdict, text }) => [badge(verdict, text), ' ']),
    ),
    sheet.isGraded && criteria(sheet),
  );
}

export function byHandPart(sheet: Sheet): Part[] {
  const checks = sheet.record.byHand.map((check) => el('li', sheet.recorded(check)));
  if (!sheet.isGraded || checks.length === 0) return [];
  const card = el('.card.unbroken', el('p.soft', sheet.own(texts.byHand())), el('ul.checks', checks));
  return [{ id: 'by-hand', title: sheet.own(titles.byHand()), body: [card] }];
}
