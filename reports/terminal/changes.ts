import { plainText } from '../../text/visible.js';
import { type Change, changeTexts, tellComparison } from '../comparison.js';
import type { RunRecord } from '../record.js';
import { Page, type Paint, spaced, type TerminalOptions } from './page.js';

const MOST_LISTED = 10;

/** What was fixed and what broke between two runs. `isBrief` lists nothing else. */
export function renderChanges(
  earlier: RunRecord,
  later: RunRecord,
  options: TerminalOptions,
  isBrief = false,
): string {
  const page = new Page(later, options);
  const { bold, cyan, dim, green, red, yellow } = page.colours;
  const marks: Record<Change, readonly [string, Paint]> = {
    broken: ['×', red],
    fixed: ['+', green],
    cleared: ['+', green],
    found: ['×', red],
    unchecked: ['?', cyan],
    stillFailing: ['=', dim],
  };
  const { headlines, counts, cautions, groups } = tellComparison(earlier, page);
  const lists = groups
    .filter(({ change }) => !isBrief || ['broken', 'fixed', 'cleared'].includes(change))
    .map(({ change, title, cases }) => {
      const [mark, paint] = marks[change];
      const listed = options.verbose ? cases : cases.slice(0, isBrief ? MOST_LISTED / 2 : MOST_LISTED);
      const lines = listed.flatMap(({ id, text }) =>
        page.paragraph(`  ${mark} `, `${plainText(id)}: ${text}`, { lead: paint }),
      );
      const rest = cases.length - listed.length;
      return [bold(title), ...lines, ...(rest > 0 ? [dim(`  … +${rest} (--verbose)`)] : [])];
    });
  const body = spaced([
    ...lists,
    cautions.flatMap((caution) => page.paragraph('! ', caution, { lead: yellow })),
    [
      ...page.paragraph('', counts),
      ...headlines
        .slice(0, isBrief ? 1 : undefined)
        .flatMap(([when, headline]) => page.paragraph(when.padEnd(8), headline, { lead: dim })),
    ],
  ]);
  return `${page.section(changeTexts.title(), body).join('\n')}\n`;
}
