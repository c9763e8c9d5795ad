// What `--watch` shows of each run: about a screen, with one failure in full.
import { plainText } from '../../text/visible.js';
import { nextStepOf, remarksOf } from '../failure-facts.js';
import type { RunRecord } from '../record.js';
import { renderTerminal } from '../terminal.js';
import { titles } from '../texts.js';
import { renderChanges } from './changes.js';
import { causeBlock } from './failures.js';
import { Page, spaced, type TerminalOptions } from './page.js';
import { deathsSection } from './remarks.js';
import { countLines, gradeLines, progressLines } from './summary.js';

const MOST_WARNINGS = 5;

/** The earlier failures, a line for each. */
export function renderRetry(ids: readonly string[], record: RunRecord, options: TerminalOptions): string {
  const page = new Page(record, options);
  const lines = record.cases
    .filter(({ id, verdict }) => ids.includes(id) && verdict !== 'skipped')
    .flatMap(({ id, verdict, message }) => {
      const [mark, paint] = page.markOf(verdict);
      const found = verdict === 'pass' ? '' : `: ${page.recorded(message)}`;
      return page.paragraph(`  ${mark}`, plainText(id) + found, { lead: paint });
    });
  return lines.map((line) => `${line}\n`).join('');
}

function warningsSection(page: Page): string[] {
  const [mark, paint] = page.markOf('warn');
  const remarks = remarksOf('warn', page);
  const lines = remarks
    .slice(0, MOST_WARNINGS)
    .flatMap(({ where, summary }) => page.paragraph(mark, `${where}: ${summary}`, { lead: paint }));
  const rest = remarks.length - MOST_WARNINGS;
  return page.section(
    titles.warn(),
    rest > 0 ? [...lines, page.colours.dim(`… +${rest} (--verbose)`)] : lines,
  );
}

export function renderRound(
  earlier: RunRecord | undefined,
  record: RunRecord,
  options: TerminalOptions,
): string {
  if (options.verbose) return renderTerminal(record, options, earlier);
  const changes = earlier ? `\n${renderChanges(earlier, record, options, true)}` : '';
  const page = new Page(record, options);
  const next = nextStepOf(page);
  const first = next?.fixes[0];
  const blocks = [
    warningsSection(page),
    deathsSection(page),
    next && first ? page.section(titles.nextStep(), causeBlock(first, page)) : [],
    progressLines(page),
    [...countLines(page), ...gradeLines(page)],
  ];
  return `${changes}\n${spaced(blocks).join('\n')}\n`;
}
