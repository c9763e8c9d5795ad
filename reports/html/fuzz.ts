import type { ComponentChild } from 'preact';
import { defineTexts } from '../../protocol/text.js';
import { plainText } from '../../protocol/visible.js';
import type { FuzzFinding, FuzzSummary } from '../fuzz-record.js';
import { fuzzFacts } from '../measurements.js';
import { titles } from '../phrases.js';
import { notation } from '../terminal/fuzz.js';
import { el, figuresTable } from './page.js';
import { folded, type Part, type Sheet } from './sheet.js';

const MOST_STATES = 20;
const MOST_COMMANDS = 50;

const texts = defineTexts('report.htmlFuzz', {
  script: {
    en: 'The shortest steps found that show it:',
    es: 'Los pasos más cortos encontrados que lo provocan:',
  },
  unshrunk: { en: 'All that was sent:', es: 'Todo lo enviado:' },
  reached: {
    en: 'How often each command was tried in each state',
    es: 'Veces que se probó cada comando en cada estado',
  },
});

function findingEntry({ caseId, message, script, shrunk }: FuzzFinding, sheet: Sheet): ComponentChild {
  const verdict = sheet.record.cases.find(({ id }) => id === caseId)?.verdict;
  return el(
    '.entry',
    el('p', verdict && sheet.badge(verdict), ' ', sheet.link('case', caseId), ' ', sheet.recorded(message)),
    script.length > 0 && [
      el('p.soft', sheet.own(shrunk === false ? texts.unshrunk() : texts.script())),
      el('pre', script.map(plainText).join('\n')),
    ],
  );
}

function reachedTable({ reached }: FuzzSummary, sheet: Sheet): ComponentChild {
  const states = [...new Set(reached.map(({ state }) => state))].slice(0, MOST_STATES);
  const commands = [...new Set(reached.map(({ command }) => command))].slice(0, MOST_COMMANDS);
  const rows = commands.map((command) => {
    const own = reached.filter((each) => each.command === command);
    const times = states.map((state) => own.find((each) => each.state === state)?.times ?? 0);
    return [plainText(command), ...times.map((count) => sheet.number(count))];
  });
  return figuresTable(['', ...states.map(plainText)], rows);
}

export function fuzzPart(sheet: Sheet): Part[] {
  const { fuzz } = sheet.record;
  if (!fuzz) return [];
  const card = el(
    '.card',
    el('p', fuzzFacts(fuzz, sheet).join(' ')),
    fuzz.findings.map((finding) => findingEntry(finding, sheet)),
    el(
      'p.soft',
      notation(fuzz.findings)
        .map((line) => sheet.own(line))
        .join(' '),
    ),
    fuzz.reached.length > 0 && folded(sheet.own(texts.reached()), reachedTable(fuzz, sheet)),
  );
  return [{ id: 'fuzz', title: sheet.own(titles.fuzz()), body: [card] }];
}
