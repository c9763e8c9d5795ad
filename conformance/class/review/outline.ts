// A source file's functions, classes, comments and handlers, from its syntax tree.
import type { SyntaxNode } from '@lezer/common';
import type { WorkFile } from '../../../reports/marking/model.js';
import type { Spot } from './findings.js';

const FUNCTION =
  /^(?:(?:Method|Constructor|Function)Declaration|FunctionDefinition|ArrowFunction|FunctionExpression)$/;
const CLASS = /^(?:Class(?:Declaration|Definition)|(?:Interface|Enum)Declaration|(?:Class|Struct)Specifier)$/;
const TEXT = /^(?:String|StringLiteral|TextBlock|RawString|TemplateString|FormatString)$/;
const BODY =
  /^(?:Block|ConstructorBody|CompoundStatement|Body|ClassBody|InterfaceBody|EnumBody|FieldDeclarationList)$/;
const NAME = /^(?:Definition|VariableDefinition|PropertyDefinition|VariableName|FunctionDeclarator)$/;

export interface Routine extends Spot {
  readonly name: string;
  readonly lines: number;
  readonly isCommented: boolean;
}

export class Outline {
  readonly functions: Routine[] = [];
  readonly classes: Spot[] = [];
  readonly comments: Spot[] = [];
  readonly handlers: (Spot & { readonly isEmpty: boolean })[] = [];
  readonly commentLines = new Set<number>();
  /** The text with blanks for its comments and strings, so that a search finds only code. */
  readonly bare: string;
  private readonly text: string;
  private readonly lineAt: number[] = [];

  constructor(readonly file: WorkFile) {
    this.text = file.text ?? '';
    for (const [at, line] of this.text.split('\n').entries())
      for (let left = line.length; left >= 0; left--) this.lineAt.push(at + 1);
    const pieces: string[] = [];
    let end = 0;
    file.tree?.iterate({
      enter: ({ node, name, from, to }) => {
        const isComment = name.endsWith('Comment') || isDocstring(node);
        if (isComment) this.addComment(node);
        if (!isComment && !TEXT.test(name)) return this.add(node);
        pieces.push(this.text.slice(end, from), this.text.slice(from, to).replace(/[^\n]/g, ' '));
        end = to;
        return false;
      },
    });
    this.bare = pieces.join('') + this.text.slice(end);
  }

  private lineOf(position: number): number {
    return this.lineAt[position] ?? 1;
  }

  private spot({ from }: SyntaxNode): Spot {
    return { file: this.file, line: this.lineOf(from) };
  }

  private addComment(node: SyntaxNode): void {
    this.comments.push(this.spot(node));
    for (let line = this.lineOf(node.from); line <= this.lineOf(node.to); line++) this.commentLines.add(line);
  }

  private add(node: SyntaxNode): undefined {
    if (CLASS.test(node.name) && childOf(node, BODY)) this.classes.push(this.spot(node));
    else if (FUNCTION.test(node.name)) this.addFunction(node);
    else if (node.name === 'catch' || node.name === 'except') {
      const body = siblingOf(node, BODY);
      const isEmpty = !!body && /^[\s{}:;]*(?:pass\s*)?$/.test(this.text.slice(body.from, body.to));
      this.handlers.push({ ...this.spot(node), isEmpty });
    }
  }

  /** A function with no name is a part of the one around it. */
  private addFunction(node: SyntaxNode): void {
    const isValue = /^(?:Arrow|FunctionExpression)/.test(node.name);
    const named = isValue
      ? node.prevSibling?.name === 'Equals' && node.prevSibling.prevSibling
      : (childOf(node, NAME) ?? node.getChild('PointerDeclarator'));
    const body = childOf(node, BODY);
    if (!named || !body) return;
    const name =
      /([\p{L}\d_$]+)\s*(?:\(|$)/u.exec(
        this.text.slice(named.from, Math.min(named.to, named.from + 200)),
      )?.[1] ?? '';
    const [first, last] = [
      this.lineOf(node.from),
      this.lineOf(node.from + this.text.slice(node.from, node.to).trimEnd().length),
    ];
    const opening = body.firstChild?.nextSibling?.firstChild;
    const isCommented = this.commentLines.has(first - 1) || (!!opening && isDocstring(opening));
    this.functions.push({ ...this.spot(node), name, lines: last - first + 1, isCommented });
  }
}

function siblingOf(node: SyntaxNode | null, name: RegExp): SyntaxNode | null {
  let found = node;
  while (found && !name.test(found.name)) found = found.nextSibling;
  return found;
}

function childOf(node: SyntaxNode, name: RegExp): SyntaxNode | null {
  return siblingOf(node.firstChild, name);
}

/** Python's: a string that is a whole statement. */
function isDocstring({ name, parent, nextSibling, prevSibling }: SyntaxNode): boolean {
  return name === 'String' && parent?.name === 'ExpressionStatement' && !nextSibling && !prevSibling;
}
