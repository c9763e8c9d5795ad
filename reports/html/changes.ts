import { h } from 'preact';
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
  const lists = groups.map(({ change, title, cases, clauses }) => {
    const rows = clauses.map(({ id: clause, points }) => {
      const own = cases.filter((changed) => changed.clause === clause);
      const items = own.map(({ id, text }) => {
        const anchor = change !== 'unchecked' && page.anchor('case', id);
        return el('li', anchor ? h('a', { href: `#${anchor}` }, text) : text, ' ', idOf(id));
      });
      const count = el('span.printed', page.own(changeTexts.cases({ count: own.length })));
      return el(
        '.moved',
        el('span', points && badge(TONES[change], points)),
        el('', page.named('clause', clause), folded(count, el('ul', items))),
      );
    });
    const heading = el('span.printed', badge(TONES[change], title));
    return change === 'stillFailing' ? folded(heading, rows) : [el('h3', heading), rows];
  });
  const notices = cautions.map((caution) => el('p.notice', caution));
  const card = el('.card', facts(headlines), notices, lists, el('p.soft', counts));
  return [{ id: 'changes', title: page.own(changeTexts.title()), body: [card] }];
}
