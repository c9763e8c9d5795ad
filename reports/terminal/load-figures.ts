import { defineTexts } from '../../text/messages.js';
import { loadFacts } from '../load-facts.js';
import type { LoadSummary } from '../load-record.js';
import { type Page, spaced } from './page.js';

const texts = defineTexts('report.figures', { title: { en: 'Figures', es: 'Cifras' } });

/** With no borders, so that eight columns fit in 80. */
function tableOf(head: readonly string[], rows: readonly string[][], page: Page): string[] {
  const widths = head.map((title, at) => Math.max(title.length, ...rows.map((row) => row[at]?.length ?? 0)));
  const lineOf = (cells: readonly string[]): string =>
    cells
      .map((cell, at) => (at === 0 ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0)))
      .join('  ');
  return [page.colours.bold(lineOf(head)), ...rows.map(lineOf)];
}

export function figuresSection(load: LoadSummary, page: Page): string[] {
  const { findings, tables, caveats } = loadFacts(load, page);
  const prose = (sentences: readonly string[]): string[] =>
    sentences.flatMap((sentence) => page.paragraph('', sentence));
  return page.section(
    texts.title(),
    spaced([prose(findings), ...tables.map(({ head, rows }) => tableOf(head, rows, page)), prose(caveats)]),
  );
}
