import { hasGrade } from './coverage.js';
import type { RunRecord } from './record.js';
import { failuresSection, fixesSection } from './terminal/failures.js';
import { renderFuzz } from './terminal/fuzz.js';
import { renderLoad } from './terminal/load.js';
import { Page, spaced, type TerminalOptions } from './terminal/page.js';
import { deathsSection, remarkSections } from './terminal/remarks.js';
import { byHandSection, gradeLines, resultSection } from './terminal/summary.js';

export type { TerminalOptions };

function sectionsOf(page: Page): string[][] {
  if (page.record.stopped === 'unreachable') return [gradeLines(page)];
  return [
    fixesSection(page),
    failuresSection(page),
    deathsSection(page),
    ...remarkSections(page),
    hasGrade(page.record) ? byHandSection(page) : [],
    resultSection(page),
  ];
}

/** The report for people: what to fix first at the top, and the grade on the last screen. */
export function renderTerminal(record: RunRecord, options: TerminalOptions): string {
  if (record.fuzz) return renderFuzz(record, options);
  if (record.load) return renderLoad(record, options);
  return `${spaced(sectionsOf(new Page(record, options))).join('\n')}\n`;
}
