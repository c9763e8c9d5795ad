import { plainText } from '../../text/visible.js';
import { bestFixes, blockedSentence, casesNamed, fixesTitle, hintFor, requirementOf } from '../digest.js';
import { phrases, titles } from '../phrases.js';
import type { CaseResult, Cause } from '../record.js';
import { caseDetail, rerunLines } from './case-detail.js';
import { type Page, spaced } from './page.js';

function requirement({ clause }: Cause, indent: string, page: Page): string[] {
  const sentence = requirementOf(clause, page);
  return sentence ? page.paragraph(indent, sentence) : [];
}

export function fixesSection(page: Page): string[] {
  const { bold, dim, green } = page.colours;
  const fixes = bestFixes(page.record).map((cause, index) => {
    const hint = hintFor(cause, page);
    const worth = page.own(phrases.worth({ points: page.points(cause.points) }));
    return [
      `${index + 1}. ${bold(plainText(cause.clause))}  ${green(worth)}`,
      ...requirement(cause, '   ', page),
      ...(hint ? page.paragraph('   ', hint, { text: dim }) : []),
    ];
  });
  return page.section(fixesTitle(page.record), spaced(fixes));
}

function otherFailures(others: readonly CaseResult[], page: Page): string[] {
  if (others.length === 0) return [];
  const lines = others.flatMap(({ id, message }) =>
    page.paragraph('    - ', `${plainText(id)}: ${page.recorded(message)}`),
  );
  return [`  ${page.own(phrases.alsoFailed())}`, ...lines];
}

function blockedCases(cause: Cause, page: Page): string[] {
  const [first] = casesNamed(cause.blocked, page.record);
  if (!first) return [];
  const count = page.paragraph('  ', blockedSentence(cause, page) ?? '');
  if (cause.failed.length > 0) return count;
  // The clause's own cases did not run, so a blocked one must tell what went wrong.
  return [
    ...count,
    ...page.paragraph('    ', page.recorded(first.message)),
    ...rerunLines(`${cause.clause}/*`, page),
  ];
}

function causeBlock(cause: Cause, page: Page, withCost: boolean): string[] {
  const { bold, red } = page.colours;
  const failed = casesNamed(cause.failed, page.record);
  const inFull = page.showsEveryCase ? failed.length : 1;
  const cost = withCost ? `  ${page.own(phrases.costs({ points: page.points(cause.points) }))}` : '';
  return spaced([
    [red(`${bold(`× ${plainText(cause.clause)}`)}${cost}`), ...requirement(cause, '  ', page)],
    ...failed.slice(0, inFull).map((result) => caseDetail(result, page)),
    [...otherFailures(failed.slice(inFull), page), ...blockedCases(cause, page)],
  ]);
}

export function failuresSection(page: Page, withCosts = true): string[] {
  return page.section(
    titles.failures(),
    spaced(page.record.grade.causes.map((cause) => causeBlock(cause, page, withCosts))),
  );
}
