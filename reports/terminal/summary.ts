import Table from 'cli-table3';
import { allOf, defineTexts } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { hasGrade } from '../coverage.js';
import { nextStepOf } from '../failure-facts.js';
import { criteriaTable, headlineNotes, runLine, verdictCounts } from '../grade-facts.js';
import { progressOf } from '../milestones.js';
import { byHandOf, teacherLines, teacherTexts } from '../teacher-facts.js';
import { sentences, titles } from '../texts.js';
import { type Page, spaced } from './page.js';

const texts = defineTexts('report.summary', {
  title: { en: 'Result', es: 'Resultado' },
  inapplicable: {
    en: 'Not counted, as {count|it does|they do} not apply to this server or this run: {ids}',
    es: 'Sin contar, porque no se {count|aplica|aplican} a este servidor o a esta ejecución: {ids}',
  },
  fixFirst: { en: '{step}. Fix first: {fixes}', es: '{step}. Arregla primero: {fixes}' },
});

/** A cell's padding and its border. */
const CELL_FRAME = 3;
const NARROWEST_TITLE = 12;
const MOST_PASSES_NAMED = 12;

export function byHandSection(page: Page): string[] {
  return page.section(
    titles.byHand(),
    byHandOf(page).flatMap((check) => page.paragraph('- ', check)),
  );
}

export function teacherSection(page: Page): string[] {
  return page.section(
    teacherTexts.title(),
    teacherLines(page).flatMap((line) => page.paragraph('- ', line)),
  );
}

export function countLines(page: Page): string[] {
  const { cases, inapplicable = [] } = page.record;
  const counts = verdictCounts(cases, page).map(({ text }) => text);
  if (counts.length === 0) return [];
  const ids = inapplicable.map(({ id }) => id);
  const uncounted = page.own(texts.inapplicable({ count: ids.length, ids: allOf(ids, 1) }));
  return [
    ...page.paragraph(page.own(sentences.cases({ count: cases.length })), counts.join(', ')),
    ...(ids.length > 0 ? page.paragraph('', uncounted, { text: page.colours.dim }) : []),
  ];
}

/** Whoever reruns a case or two wants to see them pass. */
function passedLines(page: Page): string[] {
  const passed = page.record.cases.filter(({ verdict }) => verdict === 'pass');
  if (passed.length > MOST_PASSES_NAMED) return [];
  return passed.flatMap(({ id }) => page.paragraph('√ ', plainText(id), { text: page.colours.green }));
}

function tableLines(page: Page): string[] {
  const { head, rows } = criteriaTable(page);
  const [names = 0, ...figures] = head.map((_, column) =>
    Math.max(...[head, ...rows].map((cells) => cells[column]?.length ?? 0)),
  );
  const room = figures.reduce((left, width) => left - width - CELL_FRAME, page.width - CELL_FRAME - 1);
  const table = new Table({
    head: head.map(page.colours.bold),
    colAligns: ['left', ...figures.map(() => 'right' as const)],
    colWidths: [Math.min(names, Math.max(room, NARROWEST_TITLE)) + CELL_FRAME - 1],
    wordWrap: true,
    style: { head: [], border: [], compact: true },
  });
  table.push(...rows);
  return table.toString().split('\n');
}

export function gradeLines(page: Page): string[] {
  const { grade, stopped, launch } = page.record;
  const { bold, green } = page.colours;
  const paint = (text: string): string => bold(grade.points === grade.outOf ? green(text) : text);
  const headline = page.paragraph('', page.headline(), { text: paint });
  // A connection that failed was explained as it happened.
  if (stopped === 'unreachable' && launch?.starts !== 0) return headline;

  const notes = headlineNotes(page).flatMap((note) => page.paragraph('', note));
  // The list of fixes has scrolled out of sight by now.
  const next = nextStepOf(page);
  if (!next || page.record.nextStep) return [...headline, ...notes];
  const fixes = allOf(next.fixes.map(({ clause }) => clause));
  const advice = next.fixes.length > 0 ? texts.fixFirst({ step: next.title, fixes }) : next.title;
  return [...headline, ...notes, ...page.paragraph('', page.own(advice))];
}

export function progressLines(page: Page): string[] {
  const standings = progressOf(page);
  const width = Math.min(Math.max(...standings.map(({ title }) => title.length)), page.width / 2);
  return standings.flatMap(({ title, look, text, isNext }) => {
    const [mark, paint] = page.markOf(look);
    const { bold } = page.colours;
    const lead = `${isNext ? '> ' : mark}${title.padEnd(width)}  `;
    return page.paragraph(lead, text, isNext ? { lead: bold, text: bold } : { lead: paint });
  });
}

export function resultSection(page: Page): string[] {
  const facts = [
    ...page.paragraph('', runLine(page), { text: page.colours.dim }),
    ...countLines(page),
    ...(hasGrade(page.record) ? tableLines(page) : passedLines(page)),
  ];
  return page.section(texts.title(), spaced([facts, progressLines(page), gradeLines(page)]));
}
