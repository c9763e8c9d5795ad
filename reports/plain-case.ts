import type { Language } from '../text/messages.js';
import type { CaseResult, RunRecord } from './record.js';
import { caseDetail } from './terminal/case-detail.js';
import { Page, type TerminalOptions } from './terminal/page.js';
import { sentences } from './texts.js';

/** For the services that show text in a fixed-width box. */
export function plainOptions(language: Language): TerminalOptions {
  return { language, colour: false, width: 100, verbose: false };
}

export function plainPage(record: RunRecord, language: Language): Page {
  return new Page(record, plainOptions(language));
}

/** A case as the terminal shows it, with what blocked it. */
export function plainCase(result: CaseResult, page: Page): string[] {
  const { blockedBy, verdict } = result;
  const blocker =
    verdict === 'blocked' && blockedBy ? page.own(sentences.blockedBy({ cause: blockedBy })) : null;
  return [...caseDetail(result, page), ...(blocker ? page.paragraph('    ', blocker) : [])];
}
