import { defineTexts, type Message } from '../../protocol/text.js';
import { plainText } from '../../protocol/visible.js';
import { type Step, stepsOf } from '../exchange.js';
import type { CaseResult } from '../record.js';
import { rerunCommand } from '../rerun.js';
import { chop, type Page } from './page.js';

const INDENT = '    ';
const BRIEF = { steps: 12, lines: 6 };
const FULL = { steps: 60, lines: 30 };
const NARROWEST_BYTES = 20;

const labels = defineTexts('report.label', {
  expected: { en: 'Expected', es: 'Esperado' },
  found: { en: 'Found', es: 'Observado' },
  hint: { en: 'Likely cause', es: 'Posible causa' },
  rerun: { en: 'Rerun', es: 'Repetir' },
});

const texts = defineTexts('report.detail', {
  stepsCut: { en: '… steps left out: {count}', es: '… pasos omitidos: {count}' },
  linesCut: { en: '… lines left out: {count}', es: '… líneas omitidas: {count}' },
});

/** Keeps the start and, since a fault shows last, more of the end. */
function shortened<Item>(
  items: readonly Item[],
  most: number,
  gap: (count: number) => Item,
): readonly Item[] {
  if (items.length <= most + 1) return items;
  const head = Math.floor(most / 3);
  return [...items.slice(0, head), gap(items.length - most), ...items.slice(head - most)];
}

function exchange(result: CaseResult, page: Page): string[] {
  const { cyan, dim, yellow } = page.colours;
  const most = page.showsEveryCase ? FULL : BRIEF;
  const steps = shortened<Step | number>(stepsOf(result, page), most.steps, (count) => count);
  const nameOf = (step: Step | number): string =>
    typeof step === 'number' ? '' : `${step.client} ${step.verb}`.trim();
  const nameWidth = Math.max(labelWidth(page) - 3, ...steps.map((step) => nameOf(step).length));
  const room = Math.max(page.width - INDENT.length - nameWidth - 3, NARROWEST_BYTES);

  function linesOf(step: Step | number): string[] {
    if (typeof step === 'number') return [dim(page.own(texts.stepsCut({ count: step })))];
    const lines = step.lines
      .flatMap((line) => chop(line, room))
      .map((line) => (step.direction === 'sent' ? cyan(line) : line));
    const kept = shortened(lines, most.lines, (count) => dim(page.own(texts.linesCut({ count }))));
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

/** Never wrapped, so that it can be copied. */
export function rerunLine(only: string, page: Page): string {
  return page.colours.dim(lead(labels.rerun(), page)) + rerunCommand(page.record, only);
}

export function caseDetail(result: CaseResult, page: Page): string[] {
  const { bold, dim } = page.colours;
  const field = (label: Message, message: Message | null): string[] =>
    message ? page.paragraph(lead(label, page), page.recorded(message), { lead: dim }) : [];
  return [
    `  ${bold(plainText(result.id))}`,
    ...field(labels.expected(), result.expected),
    ...field(labels.found(), result.message),
    ...exchange(result, page),
    ...field(labels.hint(), result.hint),
    rerunLine(result.id, page),
  ];
}
