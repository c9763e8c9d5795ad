// A source as the tokens that a disguise leaves alone.
import type { SyntaxNodeRef, Tree } from '@lezer/common';

/** A name that was used within so many tokens is told by that distance, which no renaming changes. */
const REACH = 12;
const TOKEN = /[\p{L}_$][\p{L}\p{N}_$]*|\d[\w.]*|[^\s{};]/gu;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const IGNORED_NODE =
  /Comment$|^(?:Import(?:Declaration|Statement)|PackageDeclaration|UsingDeclaration|PreprocDirective|(?:Marker)?Annotation|Throws|TypeDef|AccessSpecifier)$/;
const TEXT_NODE =
  /^(?:(?:Raw|Concatenated|Format|Template)?String|(?:String|Char|Character)Literal|TextBlock|RegExp)$/;
const DECLARATION_NODE = /^(?:(?:LocalVariable|Field|Variable)?Declaration|AssignStatement)$/;
/** What only talks to the console, and Python's comments in quotes. */
const IDLE_STATEMENT =
  /^(?:System\s*\.\s*(?:out|err)\b|console\.|(?:std::)?c(?:out|err)\b|(?:printf?|puts|perror)\s*\(|r?["']{3})/;
const DECLARED = /([\p{L}_$][\p{L}\p{N}_$]*)\s*=[^(]*$/u;
const LONGEST_IDLE_DECLARATION = 120;
const IGNORED_WORDS = new Set(
  'public private protected static final const let inline export unsigned struct pass'.split(' '),
);
/** Each goes with the `.`, `->` or `::` after it. */
const QUALIFIERS = new Set(['this', 'self', 'std']);
const KEYWORDS = new Set(
  `if else elif for while do switch case default break continue return try catch except finally throw raise new delete
   class def function lambda extends implements synchronized with in not and or is await async sizeof void
   null NULL nullptr None true True false False`.split(/\s+/),
);

export interface Tokens {
  readonly kinds: readonly string[];
  /** Where each begins in the text. */
  readonly offsets: readonly number[];
}

function usesOfNames(text: string): Map<string, number> {
  const uses = new Map<string, number>();
  for (const name of text.match(NAME) ?? []) uses.set(name, (uses.get(name) ?? 0) + 1);
  return uses;
}

/**
 * The tree only says what is a comment, a string or filler. All else is split by a pattern, so that code which
 * does not parse gives the same tokens as code which does.
 */
function wordsOf(text: string, tree: Tree): { words: string[]; offsets: number[] } {
  const [words, offsets]: [string[], number[]] = [[], []];
  const uses = usesOfNames(text);
  let at = 0;
  const readUpTo = (end: number): void => {
    for (const { 0: word, index } of text.slice(at, end).matchAll(TOKEN)) {
      words.push(word);
      offsets.push(at + index);
    }
  };
  const isIdle = ({ name, from, to }: SyntaxNodeRef): boolean => {
    if (name === 'ExpressionStatement') return IDLE_STATEMENT.test(text.slice(from, to));
    if (!DECLARATION_NODE.test(name) || to - from > LONGEST_IDLE_DECLARATION) return false;
    return uses.get(DECLARED.exec(text.slice(from, to))?.[1] ?? '') === 1;
  };
  tree.iterate({
    enter(node) {
      const isText = TEXT_NODE.test(node.name);
      if (!isText && !IGNORED_NODE.test(node.name) && !isIdle(node)) return true;
      readUpTo(node.from);
      at = node.to;
      if (isText) {
        words.push('"');
        offsets.push(node.from);
      }
      return false;
    },
  });
  readUpTo(text.length);
  return { words, offsets };
}

export function tokensOf(text: string, tree: Tree): Tokens {
  const { words, offsets: all } = wordsOf(text, tree);
  const [kinds, offsets]: [string[], number[]] = [[], []];
  /** For each open bracket, whether it is a call's. One that only groups may be added at will. */
  const brackets: boolean[] = [];
  const lastUse = new Map<string, number>();
  const kindOf = (word: string): string => {
    if (/^\d/.test(word)) return '0';
    if (KEYWORDS.has(word) || !/^[\p{L}_$]/u.test(word)) return word;
    const distance = kinds.length - (lastUse.get(word) ?? Number.NEGATIVE_INFINITY);
    lastUse.set(word, kinds.length);
    return distance <= REACH ? `name${distance}` : 'name';
  };
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? '';
    if (word === '(') brackets.push(kinds.at(-1)?.startsWith('name') ?? false);
    if ((word === '(' && !brackets.at(-1)) || (word === ')' && !brackets.pop())) continue;
    const isQualifier = QUALIFIERS.has(word);
    if (isQualifier && words[at + 1] === '.') at++;
    else if (isQualifier && ['->', '::'].includes(`${words[at + 1]}${words[at + 2]}`)) at += 2;
    else if (!IGNORED_WORDS.has(word)) {
      kinds.push(kindOf(word));
      offsets.push(all[at] ?? 0);
    }
  }
  return { kinds, offsets };
}
