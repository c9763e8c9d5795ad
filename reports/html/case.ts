import { type ComponentChild, h } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { summaryOf } from '../digest.js';
import { labels } from '../phrases.js';
import type { CaseResult } from '../record.js';
import { rerunCommand } from '../rerun.js';
import { el } from './page.js';
import { proofOf } from './proof.js';
import { facts, idOf, type Sheet } from './sheet.js';
import { conversation } from './transcript.js';

const texts = defineTexts('report.case', {
  blockedBy: { en: 'Blocked by', es: 'Bloqueado por' },
});

function body(result: CaseResult, sheet: Sheet): ComponentChild[] {
  const { verdict, expected, hint, blockedBy, id } = result;
  const found = [sheet.own(labels.found()), summaryOf(result, sheet)] as const;
  if (verdict === 'pass' || verdict === 'skipped') return [facts([found]), conversation(result, sheet)];
  const blocker = verdict === 'blocked' && blockedBy && sheet.link('case', blockedBy);
  return [
    facts([
      [sheet.own(labels.expected()), sheet.recorded(expected)],
      found,
      [sheet.own(texts.blockedBy()), blocker],
      [sheet.own(labels.hint()), hint && sheet.recorded(hint)],
    ]),
    conversation(result, sheet, proofOf(id, sheet)),
    facts([[sheet.own(labels.rerun()), el('code.command', rerunCommand(sheet.record, id))]]),
  ];
}

/** One line that unfolds. Folded, as it prints, it tells what went wrong, or else what was expected. */
export function caseEntry(result: CaseResult, sheet: Sheet, open = false): ComponentChild {
  const { verdict, id, expected } = result;
  const isWrong = verdict === 'fail' || verdict === 'warn';
  const gist = isWrong ? el('span.gist', summaryOf(result, sheet)) : el('span', sheet.recorded(expected));
  return h(
    'details',
    { class: 'case', id: sheet.anchor('case', id), open },
    el('summary', sheet.badge(verdict), ' ', idOf(id), ' ', gist),
    body(result, sheet),
  );
}

/** For a case that the page shows in full elsewhere. */
export function caseLink({ verdict, id, expected }: CaseResult, sheet: Sheet): ComponentChild {
  return el(
    'p.case',
    sheet.badge(verdict),
    ' ',
    sheet.link('case', id),
    ' ',
    el('span', sheet.recorded(expected)),
  );
}
