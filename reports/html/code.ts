import type { Tree } from '@lezer/common';
import { highlightCode, tagHighlighter, tags } from '@lezer/highlight';
import type { ComponentChild } from 'preact';
import { plainText } from '../../text/visible.js';
import { el } from './elements.js';

/** One letter each, since a page may hold a hundred thousand of them. */
const TOKENS = tagHighlighter([
  { tag: [tags.keyword, tags.processingInstruction], class: 'k' },
  { tag: [tags.string, tags.character, tags.regexp], class: 's' },
  { tag: [tags.number, tags.bool, tags.null], class: 'n' },
  { tag: tags.comment, class: 'c' },
  { tag: [tags.typeName, tags.className], class: 't' },
]);

export const CODE_STYLES = `
span.k { color: light-dark(#8a2bb8, #d9a0ff); }
span.s { color: var(--pass); }
span.n { color: var(--warn); }
span.c { color: var(--soft); font-style: italic; }
span.t { color: var(--link); }
`;

/** Tabs stay, and whatever else does not print is spelt out, so that code cannot look other than it is. */
export function visibleCode(text: string): string {
  return text.replace(/[^\t\n\u00a0]+/g, plainText);
}

/** An entry for each line. With no tree, or past its end, the text has no colours. */
export function highlightedLines(text: string, tree: Tree | undefined): ComponentChild[][] {
  if (!tree) return text.split('\n').map((line) => [visibleCode(line)]);
  const lines: ComponentChild[][] = [[]];
  highlightCode(
    text,
    tree,
    TOKENS,
    (code, token) => lines.at(-1)?.push(token ? el(`span.${token}`, visibleCode(code)) : visibleCode(code)),
    () => lines.push([]),
  );
  return lines;
}
