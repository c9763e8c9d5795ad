import { type ComponentChild, h } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { summaryOf } from '../failure-facts.js';
import type { CaseResult } from '../record.js';
import { rerunCommand } from '../rerun.js';
import { labels, labelsOf } from '../texts.js';
import { el } from './elements.js';
import { proofOf } from './proof.js';
import { facts, idOf, type ReportPage } from './report-page.js';
import { conversation } from './transcript.js';

const texts = defineTexts('report.case', {
  blockedBy: { en: 'Blocked by', es: 'Bloqueado por' },
});

function body(result: CaseResult, page: ReportPage): ComponentChild[] {
  const { verdict, expected, hint, blockedBy, id } = result;
  const found = [page.own(labelsOf(verdict).found), summaryOf(result, page)] as const;
  if (verdict === 'pass' || verdict === 'skipped') return [facts([found]), conversation(result, page)];
  const blocker = verdict === 'blocked' && blockedBy && page.link('case', blockedBy);
  return [
    facts([
      [page.own(labelsOf(verdict).expected), page.recorded(expected)],
      found,
      [page.own(texts.blockedBy()), blocker],
      [page.own(labels.hint()), hint && page.recorded(hint)],
    ]),
    conversation(result, page, proofOf(id, page)),
    facts([[page.own(labels.rerun()), el('code.command', rerunCommand(page.record, id))]]),
  ];
}

/** One line that unfolds. Folded, as it prints, it tells what went wrong, or else what was expected. */
export function caseEntry(result: CaseResult, page: ReportPage, open = false): ComponentChild {
  const { verdict, id, expected } = result;
  const isWrong = verdict === 'fail' || verdict === 'warn';
  const gist = isWrong ? el('span.gist', summaryOf(result, page)) : el('span', page.recorded(expected));
  return h(
    'details',
    { class: 'case', id: page.anchor('case', id), open },
    el('summary', page.badge(verdict), ' ', gist, ' ', idOf(id)),
    body(result, page),
  );
}

/** For a case that the page shows in full elsewhere. */
export function caseLink({ verdict, id }: CaseResult, page: ReportPage): ComponentChild {
  return el('p.case', page.badge(verdict), ' ', page.link('case', id));
}
