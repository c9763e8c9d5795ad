import type { Language } from '../../text/messages.js';
import { blocks, fenced, list, section, text } from '../markdown-syntax.js';
import { type Block, type Cell, type Handout, isCode, linesOf, worded } from './document.js';

/** These would end a code span, or the cell around it. */
const ENDS_CODE = /[`|]/;

function cellOf(cell: Cell, language: Language): string {
  const words = worded(cell, language);
  return isCode(cell) && !ENDS_CODE.test(words) ? `\`${words}\`` : text(words);
}

function blockOf(block: Block, language: Language): string {
  const word = (cell: Cell): string => cellOf(cell, language);
  if ('heading' in block) return `### ${word(block.heading)}`;
  if ('paragraph' in block) return word(block.paragraph);
  if ('list' in block) return list(block.list.map(word));
  if ('rows' in block) {
    const rule = block.head.map((_, at) => (typeof block.rows[0]?.[at] === 'number' ? '--:' : '---'));
    const rows = [block.head.map(word), rule, ...block.rows.map((cells) => cells.map(word))];
    return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  }
  const lines = linesOf(block.conversation, language).map((line) => line.text);
  return blocks([`### ${word(block.conversation.title)}`, fenced(lines)]);
}

export function renderHandoutMarkdown(
  { title, introduction, sections }: Handout,
  language: Language,
): string {
  const parts = sections.map((each) =>
    section(
      worded(each.title, language),
      each.blocks.map((block) => blockOf(block, language)),
    ),
  );
  return `${blocks([`# ${cellOf(title, language)}`, cellOf(introduction, language), ...parts])}\n`;
}
