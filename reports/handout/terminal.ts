import type { Language } from '../../text/messages.js';
import { type Block, type Cell, type Handout, linesOf, worded } from './document.js';

/** The lines of a block. A table's first column is followed by the others on the same line. */
function blockOf(block: Block, language: Language): string[] {
  const word = (cell: Cell): string => worded(cell, language);
  if ('heading' in block) return [word(block.heading)];
  if ('paragraph' in block) return [word(block.paragraph)];
  if ('list' in block) return block.list.map((item) => `- ${word(item)}`);
  if ('rows' in block) {
    const rows = [block.head, ...block.rows].map((cells) => cells.map(word));
    const widthOf = (at: number): number => Math.max(...rows.map((cells) => cells[at]?.length ?? 0));
    return rows.map((cells) => `  ${cells.map((cell, at) => cell.padEnd(widthOf(at))).join('  ')}`.trimEnd());
  }
  const lines = linesOf(block.conversation, language).map(({ text }) => `  ${text}`);
  return [word(block.conversation.title), ...lines];
}

export function renderHandoutText({ title, introduction, sections }: Handout, language: Language): string {
  const underlined = (cell: Cell, mark: string): string[] => {
    const words = worded(cell, language);
    return [words, mark.repeat(words.length)];
  };
  const parts = [
    underlined(title, '='),
    [worded(introduction, language)],
    ...sections.flatMap((section) => [
      underlined(section.title, '-'),
      ...section.blocks.map((block) => blockOf(block, language)),
    ]),
  ];
  return `${parts.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
