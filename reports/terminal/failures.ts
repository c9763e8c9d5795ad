import { defineTexts } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { causesOf, nextStepOf, type ToldCause, unwrittenParts } from '../failure-facts.js';
import type { CaseResult } from '../record.js';
import { sentences, titles } from '../texts.js';
import { caseDetail, rerunLines } from './case-detail.js';
import { type Page, spaced } from './page.js';

const texts = defineTexts('report.failures', {
  verbose: { en: '--verbose shows why.', es: '--verbose muestra por qué.' },
});

export function fixesSection(page: Page): string[] {
  const { bold, dim, green } = page.colours;
  const next = nextStepOf(page);
  if (!next) return [];
  const fixes = next.fixes.map(({ clause, worth, requirement, hint }, index) => [
    `${index + 1}. ${bold(plainText(clause))}  ${green(worth)}`,
    ...(requirement ? page.paragraph('   ', requirement) : []),
    ...(hint ? page.paragraph('   ', hint, { text: dim }) : []),
  ]);
  return page.section(
    titles.nextStep(),
    spaced([page.paragraph('', next.standing, { text: bold }), ...fixes]),
  );
}

function otherFailures(others: readonly CaseResult[], page: Page): string[] {
  if (others.length === 0) return [];
  const lines = others.flatMap(({ id, message }) =>
    page.paragraph('    - ', `${plainText(id)}: ${page.recorded(message)}`),
  );
  return [`  ${page.own(sentences.alsoFailed())}`, ...lines];
}

function blockedCases(cause: ToldCause, page: Page, withCost: boolean): string[] {
  const [first] = cause.blocked;
  if (!first) return [];
  const count = page.paragraph('  ', [cause.blocks, withCost && cause.split].filter(Boolean).join('. '));
  if (cause.failed.length > 0) return count;
  // The clause's own cases did not run, so a blocked one must tell what went wrong.
  return [
    ...count,
    ...page.paragraph('    ', page.recorded(first.message)),
    ...rerunLines(`${cause.clause}/*`, page),
  ];
}

export function causeBlock(cause: ToldCause, page: Page, withCost = true): string[] {
  const { bold, red } = page.colours;
  const { failed, requirement } = cause;
  const inFull = page.showsEveryCase ? failed.length : 1;
  const cost = withCost ? `  ${cause.cost}` : '';
  return spaced([
    [
      red(`${bold(`× ${plainText(cause.clause)}`)}${cost}`),
      ...(requirement ? page.paragraph('  ', requirement) : []),
    ],
    ...failed.slice(0, inFull).map((result) => caseDetail(result, page)),
    [...otherFailures(failed.slice(inFull), page), ...blockedCases(cause, page, withCost)],
  ]);
}

export function failuresSection(page: Page, withCosts = true): string[] {
  const causes = causesOf(page).filter(({ unwritten }) => page.showsEveryCase || !unwritten);
  const [mark, paint] = page.markOf('blocked');
  const unwritten = (page.showsEveryCase ? [] : unwrittenParts(page)).flatMap(({ line }) =>
    page.paragraph(mark, `${line}. ${page.own(texts.verbose())}`, { lead: paint }),
  );
  return page.section(
    titles.failures(),
    spaced([...causes.map((cause) => causeBlock(cause, page, withCosts)), unwritten]),
  );
}
