import { type Change, changeTexts, tellComparison } from '../comparison.js';
import type { RunRecord, Verdict } from '../record.js';
import { badge, el } from './elements.js';
import { facts, folded, idOf, type Part, type ReportPage } from './report-page.js';

const TONES: Readonly<Record<Change, Verdict>> = {
  broken: 'fail',
  fixed: 'pass',
  cleared: 'pass',
  found: 'fail',
  unchecked: 'inconclusive',
  stillFailing: 'warn',
};

export function changesPart(earlier: RunRecord, page: ReportPage): Part[] {
  const { headlines, counts, cautions, groups } = tellComparison(earlier, page);
  const lists = groups.map(({ change, title, cases }) => {
    const name = (id: string) => (change === 'unchecked' ? idOf(id) : page.link('case', id));
    const items = el(
      'ul',
      cases.map(({ id, text }) => el('li', name(id), ' ', text)),
    );
    const heading = el('span.printed', badge(TONES[change], title));
    return change === 'stillFailing' ? folded(heading, items) : [el('h3', heading), items];
  });
  const notices = cautions.map((caution) => el('p.notice', caution));
  const card = el('.card', facts(headlines), el('p', counts), notices, lists);
  return [{ id: 'changes', title: page.own(changeTexts.title()), body: [card] }];
}
