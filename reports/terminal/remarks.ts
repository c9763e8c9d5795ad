import { deathsOf, REMARK_VERDICTS, type Remark, remarksOf, type ToldDeath } from '../failure-facts.js';
import { sentences, titles } from '../texts.js';
import { caseDetail } from './case-detail.js';
import { chop, type Page, type Paint, spaced } from './page.js';

const ROWS_PER_OUTPUT_LINE = 2;

function remarkBlock({ summary, cases, where }: Remark, mark: string, paint: Paint, page: Page): string[] {
  const headline = page.paragraph(mark, summary, { lead: paint });
  if (page.showsEveryCase) {
    const details = cases.map((result) => caseDetail(result, page));
    // Over one case, the headline would only say the same again.
    return spaced(details.length > 1 ? [headline, ...details] : details);
  }
  const [{ hint }] = cases;
  return [
    ...headline,
    ...(hint ? page.paragraph('  ', page.recorded(hint)) : []),
    ...page.paragraph('  ', where, { text: page.colours.dim }),
  ];
}

export function remarkSections(page: Page): string[][] {
  return REMARK_VERDICTS.map((verdict) => {
    const [mark, paint] = page.markOf(verdict);
    const blocks = remarksOf(verdict, page).map((remark) => remarkBlock(remark, mark, paint, page));
    return page.section(titles[verdict](), spaced(blocks));
  });
}

function outputLines(output: readonly string[], page: Page): string[] {
  const rows = output.flatMap((line) => chop(line, page.width - 4).slice(0, ROWS_PER_OUTPUT_LINE));
  if (rows.length === 0) return [];
  return [`  ${page.own(sentences.lastOutput())}`, ...rows.map((row) => `  ${page.colours.dim('│')} ${row}`)];
}

function deathBlock({ headline, message, output, restarted }: ToldDeath, page: Page): string[] {
  return [
    ...page.paragraph('× ', headline, { lead: page.colours.red, text: page.colours.red }),
    ...page.paragraph('  ', page.recorded(message)),
    ...outputLines(output, page),
    ...(restarted ? page.paragraph('  ', page.own(sentences.restarted())) : []),
  ];
}

export function deathsSection(page: Page): string[] {
  return page.section(titles.deaths(), spaced(deathsOf(page).map((death) => deathBlock(death, page))));
}
