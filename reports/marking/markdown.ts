// A student's Markdown, from its tokens alone: their HTML stays text, and no address of theirs is ever followed.
import { lexer, type MarkedToken, type Token } from 'marked';
import { type ComponentChild, h } from 'preact';
import { visibleCode } from '../html/code.js';
import { el } from '../html/elements.js';
import { lineAnchor, type WorkFile } from './model.js';

/** Shows the file of the submission that an address names, if there is one. */
type Resolve = (address: string, label: ComponentChild, isImage: boolean) => ComponentChild;

function shown(given: Token, resolve: Resolve): ComponentChild {
  const token = given as MarkedToken;
  const all = (tokens: readonly Token[] = []): ComponentChild[] => tokens.map((each) => shown(each, resolve));
  switch (token.type) {
    case 'heading':
      return el(`h${Math.min(token.depth + 1, 6)}`, all(token.tokens));
    case 'paragraph':
      return el('p', all(token.tokens));
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return el(token.type, all(token.tokens));
    case 'list':
      return h(
        token.ordered ? 'ol' : 'ul',
        { start: token.start || undefined },
        token.items.map((item) => el('li', all(item.tokens))),
      );
    case 'table':
      return el(
        'table',
        [token.header, ...token.rows].map((cells) =>
          el(
            'tr',
            cells.map((cell) => el(cell.header ? 'th' : 'td', all(cell.tokens))),
          ),
        ),
      );
    case 'code':
      return el('pre', visibleCode(token.text));
    case 'codespan':
      return el('code', visibleCode(token.text));
    case 'hr':
    case 'br':
      return el(token.type);
    case 'link':
    case 'image': {
      const label = all(token.tokens);
      const address =
        token.href !== token.text && el('code.soft', ` (${visibleCode(token.href.slice(0, 200))})`);
      return resolve(token.href, label, token.type === 'image') ?? [label, address];
    }
    case 'text':
      return token.tokens ? all(token.tokens) : visibleCode(token.text);
    case 'escape':
      return token.text;
    default:
      return visibleCode(token.raw);
  }
}

/** Each block holds the anchors of its lines, so that evidence can point into it. */
export function markdownOf(file: WorkFile, resolve: Resolve): ComponentChild {
  let line = 1;
  const blocks = lexer(file.text ?? '').map((token) => {
    const first = line;
    line += token.raw.split('\n').length - 1;
    // A block with no line feed of its own ends on the line where the blank ones begin.
    const count = line - first + Number(!token.raw.endsWith('\n'));
    if (token.type === 'space') return null;
    const anchors = Array.from({ length: count }, (_, at) => h('i', { id: lineAnchor(file, first + at) }));
    return el('.block', anchors, shown(token, resolve));
  });
  return el('.prose', blocks);
}
