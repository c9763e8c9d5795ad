import type { ComponentChild } from 'preact';
import { plainText } from '../../text/visible.js';
import { fuzzFacts, notation, REACHED_TITLE, reachedGrid, scriptTitle } from '../fuzz-facts.js';
import type { FuzzFinding } from '../fuzz-record.js';
import { titles } from '../texts.js';
import { el, figuresTable } from './elements.js';
import { folded, type Part, type ReportPage } from './report-page.js';

function findingEntry(finding: FuzzFinding, page: ReportPage): ComponentChild {
  const { caseId, message, script } = finding;
  const verdict = page.record.cases.find(({ id }) => id === caseId)?.verdict;
  return el(
    '.entry',
    el('p', verdict && page.badge(verdict), ' ', page.link('case', caseId), ' ', page.recorded(message)),
    script.length > 0 && [
      el('p.soft', page.own(scriptTitle(finding))),
      el('pre', script.map(plainText).join('\n')),
    ],
  );
}

export function fuzzPart(page: ReportPage): Part[] {
  const { fuzz } = page.record;
  if (!fuzz) return [];
  const { states, rows } = reachedGrid(fuzz.reached);
  const cells = rows.map(({ command, times }) => [command, ...times.map(String)]);
  const card = el(
    '.card',
    el('p', page.prose(fuzzFacts(fuzz))),
    fuzz.findings.map((finding) => findingEntry(finding, page)),
    el('p.soft', page.prose(notation(fuzz.findings))),
    rows.length > 0 && folded(page.own(REACHED_TITLE), figuresTable(['', ...states], cells)),
  );
  return [{ id: 'fuzz', title: page.own(titles.fuzz()), body: [card] }];
}
