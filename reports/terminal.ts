import { hasGrade } from './coverage.js';
import type { RunRecord } from './record.js';
import { renderChanges } from './terminal/changes.js';
import { failuresSection, fixesSection } from './terminal/failures.js';
import { renderFuzz } from './terminal/fuzz.js';
import { renderLoad } from './terminal/load.js';
import { Page, spaced, type TerminalOptions } from './terminal/page.js';
import { deathsSection, remarkSections } from './terminal/remarks.js';
import { byHandSection, gradeLines, resultSection, teacherSection } from './terminal/summary.js';

export type { TerminalOptions };

function sectionsOf(page: Page, changes: string[]): string[][] {
  if (page.record.stopped === 'unreachable') return [gradeLines(page)];
  return [
    fixesSection(page),
    failuresSection(page),
    deathsSection(page),
    ...remarkSections(page),
    hasGrade(page.record) ? byHandSection(page) : [],
    changes,
    teacherSection(page),
    resultSection(page),
  ];
}

/** The report for people: what to fix first at the top, and the grade on the last screen. */
export function renderTerminal(record: RunRecord, options: TerminalOptions, earlier?: RunRecord): string {
  if (record.fuzz) return renderFuzz(record, options);
  if (record.load) return renderLoad(record, options);
  const changes = earlier ? [renderChanges(earlier, record, options, true).trimEnd()] : [];
  return `${spaced(sectionsOf(new Page(record, options), changes)).join('\n')}\n`;
}
