import type { ComponentChild } from 'preact';
import type { Message } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { fuzzFacts, notation, REACHED_TITLE, reachedGrid, scriptTitle } from '../fuzz-facts.js';
import type { FuzzFinding } from '../fuzz-record.js';
import { titles } from '../phrases.js';
import { el, figuresTable } from './page.js';
import { folded, type Part, type Sheet } from './sheet.js';

function findingEntry(finding: FuzzFinding, sheet: Sheet): ComponentChild {
  const { caseId, message, script } = finding;
  const verdict = sheet.record.cases.find(({ id }) => id === caseId)?.verdict;
  return el(
    '.entry',
    el('p', verdict && sheet.badge(verdict), ' ', sheet.link('case', caseId), ' ', sheet.recorded(message)),
    script.length > 0 && [
      el('p.soft', sheet.own(scriptTitle(finding))),
      el('pre', script.map(plainText).join('\n')),
    ],
  );
}

export function fuzzPart(sheet: Sheet): Part[] {
  const { fuzz } = sheet.record;
  if (!fuzz) return [];
  const prose = (sentences: readonly Message[]): string => sentences.map((each) => sheet.own(each)).join(' ');
  const { states, rows } = reachedGrid(fuzz.reached);
  const cells = rows.map(({ command, times }) => [command, ...times.map(String)]);
  const card = el(
    '.card',
    el('p', prose(fuzzFacts(fuzz))),
    fuzz.findings.map((finding) => findingEntry(finding, sheet)),
    el('p.soft', prose(notation(fuzz.findings))),
    rows.length > 0 && folded(sheet.own(REACHED_TITLE), figuresTable(['', ...states], cells)),
  );
  return [{ id: 'fuzz', title: sheet.own(titles.fuzz()), body: [card] }];
}
