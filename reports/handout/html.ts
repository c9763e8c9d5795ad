import type { ComponentChild } from 'preact';
import type { Language } from '../../text/messages.js';
import { el, renderPage } from '../html/elements.js';
import { type Block, type Cell, type Handout, isCode, linesOf, worded } from './document.js';

/** A longer table or conversation may be cut between two pages. */
const ROWS_KEPT_TOGETHER = 10;
const LINES_KEPT_TOGETHER = 30;

const STYLES = `
body { background: var(--paper); }
main { max-width: 52rem; }
h2 { border-bottom: 2px solid var(--ink); padding-bottom: .2rem; }
ul { padding-left: 1.25rem; }
li { margin: .2rem 0; break-inside: avoid; }
td { vertical-align: top; }
td code { white-space: pre-wrap; font-weight: 600; }
table { margin: .5rem 0; }
.whole { break-inside: avoid; }
@media screen and (min-width: 40rem), print { td.short code { white-space: pre; } }
@media print { th, td { padding: .2rem .5rem; } }
`;
const LONGEST_UNBROKEN_CODE = 45;

function cellOf(cell: Cell, language: Language): ComponentChild {
  const text = worded(cell, language);
  if (isCode(cell)) return el(text.length <= LONGEST_UNBROKEN_CODE ? 'td.short' : 'td', el('code', text));
  return el(typeof cell === 'number' ? 'td.number' : 'td', text);
}

function blockOf(block: Block, language: Language): ComponentChild {
  const word = (cell: Cell): string => worded(cell, language);
  if ('heading' in block) return el('h3', word(block.heading));
  if ('paragraph' in block) return el('p', word(block.paragraph));
  if ('list' in block)
    return el(
      'ul',
      block.list.map((item) => el('li', word(item))),
    );
  if ('rows' in block) {
    const head = block.head.map((title, at) =>
      el(typeof block.rows[0]?.[at] === 'number' ? 'th.number' : 'th', word(title)),
    );
    const rows = block.rows.map((cells) =>
      el(
        'tr',
        cells.map((cell) => cellOf(cell, language)),
      ),
    );
    return el(
      rows.length <= ROWS_KEPT_TOGETHER ? '.scroll.whole' : '.scroll',
      el('table', el('thead', el('tr', head)), el('tbody', rows)),
    );
  }
  const lines = linesOf(block.conversation, language);
  return el(
    lines.length <= LINES_KEPT_TOGETHER ? '.whole' : 'div',
    el('h3', word(block.conversation.title)),
    el(
      'pre',
      lines.map(({ text, isSent }) => (isSent ? el('b', `${text}\n`) : `${text}\n`)),
    ),
  );
}

export function renderHandoutHtml(handout: Handout, language: Language): string {
  const title = worded(handout.title, language);
  return renderPage(
    { title, language, styles: STYLES },
    el('header', el('h1', title), el('p', worded(handout.introduction, language))),
    handout.sections.map((section) =>
      el(
        'section',
        el('h2', worded(section.title, language)),
        section.blocks.map((block) => blockOf(block, language)),
      ),
    ),
  );
}
