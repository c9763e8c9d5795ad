// What `--watch` shows of each run: about a screen, with one failure in full.
import { plainText } from '../../text/visible.js';
import { nextStepOf } from '../failure-facts.js';
import type { RunRecord } from '../record.js';
import { renderTerminal } from '../terminal.js';
import { titles } from '../texts.js';
import { renderChanges } from './changes.js';
import { causeBlock } from './failures.js';
import { Page, spaced, type TerminalOptions } from './page.js';
import { deathsSection } from './remarks.js';
import { countLines, gradeLines, progressLines } from './summary.js';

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
    deathsSection(page),
    next && first ? page.section(titles.nextStep(), causeBlock(first, page)) : [],
    progressLines(page),
    [...countLines(page), ...gradeLines(page)],
  ];
  return `${changes}\n${spaced(blocks).join('\n')}\n`;
}
