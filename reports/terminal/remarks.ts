import { deathsOf, REMARK_VERDICTS, type Remark, remarksOf, type ToldDeath } from '../digest.js';
import { phrases, titles } from '../phrases.js';
import { caseDetail } from './case-detail.js';
import { chop, type Page, type Paint, spaced } from './page.js';

const ROWS_PER_OUTPUT_LINE = 2;

function remarkBlock({ summary, cases, where }: Remark, mark: string, paint: Paint, page: Page): string[] {
  const headline = page.paragraph(mark, summary, { lead: paint });
  if (page.showsEveryCase) return spaced([headline, ...cases.map((result) => caseDetail(result, page))]);
  const [{ hint }] = cases;
  return [
    ...headline,
    ...(hint ? page.paragraph('  ', page.recorded(hint)) : []),
    ...page.paragraph('  ', where, { text: page.colours.dim }),
  ];
}

export function remarkSections(page: Page): string[][] {
  const { cyan, magenta, yellow } = page.colours;
  const marks = { warn: ['! ', yellow], inconclusive: ['? ', cyan], error: ['! ', magenta] } as const;
  return REMARK_VERDICTS.map((verdict) => {
    const [mark, paint] = marks[verdict];
    const blocks = remarksOf(verdict, page).map((remark) => remarkBlock(remark, mark, paint, page));
    return page.section(titles[verdict](), spaced(blocks));
  });
}

function outputLines(output: readonly string[], page: Page): string[] {
  const rows = output.flatMap((line) => chop(line, page.width - 4).slice(0, ROWS_PER_OUTPUT_LINE));
  if (rows.length === 0) return [];
  return [`  ${page.own(phrases.lastOutput())}`, ...rows.map((row) => `  ${page.colours.dim('│')} ${row}`)];
}

function deathBlock({ headline, message, output, restarted }: ToldDeath, page: Page): string[] {
  return [
    ...page.paragraph('× ', headline, { lead: page.colours.red, text: page.colours.red }),
    ...page.paragraph('  ', page.recorded(message)),
    ...outputLines(output, page),
    ...(restarted ? page.paragraph('  ', page.own(phrases.restarted())) : []),
  ];
}

export function deathsSection(page: Page): string[] {
  return page.section(titles.deaths(), spaced(deathsOf(page).map((death) => deathBlock(death, page))));
}
