import { defineTexts, type Message } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { abridged, gapLine, type Step, stepsOf } from '../exchange.js';
import type { CaseResult } from '../record.js';
import { rerunCommand } from '../rerun.js';
import { labels, labelsOf } from '../texts.js';
import { chop, type Page } from './page.js';

const INDENT = '    ';
const BRIEF = { steps: 12, lines: 6 };
const FULL = { steps: 60, lines: 30 };
const NARROWEST_BYTES = 20;

const texts = defineTexts('report.detail', {
  linesCut: { en: '… lines left out: {count}', es: '… líneas omitidas: {count}' },
});

function shortened(lines: readonly string[], most: number, page: Page): readonly string[] {
  if (lines.length <= most + 1) return lines;
  const head = Math.floor(most / 3);
  const gap = page.colours.dim(page.own(texts.linesCut({ count: lines.length - most })));
  return [...lines.slice(0, head), gap, ...lines.slice(head - most)];
}

function exchange(result: CaseResult, page: Page): string[] {
  const { cyan, dim, yellow } = page.colours;
  const most = page.showsEveryCase ? FULL : BRIEF;
  const steps = abridged(stepsOf(result, page), most.steps);
  const nameOf = (step: Step | number): string =>
    typeof step === 'number' ? '' : `${step.client} ${step.verb}`.trim();
  const nameWidth = Math.max(labelWidth(page) - 3, ...steps.map((step) => nameOf(step).length));
  const room = Math.max(page.width - INDENT.length - nameWidth - 3, NARROWEST_BYTES);

  function linesOf(step: Step | number): string[] {
    if (typeof step === 'number') return [dim(gapLine(step, page))];
    const lines = step.lines
      .flatMap((line) => chop(line, room))
      .map((line) => (step.direction === 'sent' ? cyan(line) : line));
    const kept = shortened(lines, most.lines, page);
    return [...kept, ...(step.remark ? chop(step.remark, room).map(yellow) : [])];
  }

  // The bar marks every line of a server's text as such, whatever it says.
  return steps.flatMap((step) =>
    linesOf(step).map(
      (line, index) =>
        `${INDENT}${dim(`${(index === 0 ? nameOf(step) : '').padStart(nameWidth)} │`)} ${line}`,
    ),
  );
}

function labelWidth(page: Page): number {
  return Math.max(...Object.values(labels).map((label) => page.own(label()).length)) + 2;
}

function lead(label: Message, page: Page): string {
  return INDENT + page.own(label).padEnd(labelWidth(page));
}

/** Never wrapped, so that it can be copied: a long one gets a line to itself. */
export function rerunLines(only: string, page: Page): string[] {
  const { dim } = page.colours;
  const [label, command] = [lead(labels.rerun(), page), rerunCommand(page.record, only)];
  return label.length + command.length <= page.width
    ? [dim(label) + command]
    : [dim(label.trimEnd()), command];
}

export function caseDetail(result: CaseResult, page: Page): string[] {
  const { bold, dim } = page.colours;
  const field = (label: Message, message: Message | null): string[] =>
    message ? page.paragraph(lead(label, page), page.recorded(message), { lead: dim }) : [];
  return [
    `  ${bold(plainText(result.id))}`,
    ...field(labelsOf(result.verdict).expected, result.expected),
    ...field(labelsOf(result.verdict).found, result.message),
    ...exchange(result, page),
    ...field(labels.hint(), result.hint),
    ...rerunLines(result.id, page),
  ];
}
