// A student's source file: its language, its text and its syntax tree.

import { type Parser, Tree } from '@lezer/common';
import iconv from 'iconv-lite';
import { decode } from '../../protocol/encoding.js';

/** C is read with the grammar of C++. */
export type CodeLanguage = 'java' | 'cpp' | 'python' | 'javascript';

/** A larger file is seldom written by hand, and seldom worth parsing. */
export const LARGEST_PARSED = 300_000;
/** Processor time for a file, over ten times what code takes. Some junk takes quadratic time. */
const MICROSECONDS = { toStart: 300_000, forACharacter: 8 };
const STEPS_BETWEEN_CHECKS = 64;

/** Each grammar is loaded when a file first needs it. */
const LANGUAGES: Record<CodeLanguage, { ending: RegExp; load(): Promise<{ parser: Parser }> }> = {
  java: { ending: /\.java$/i, load: () => import('@lezer/java') },
  cpp: { ending: /\.(?:c|cc|cpp|cxx|h|hh|hpp)$/i, load: () => import('@lezer/cpp') },
  python: { ending: /\.pyw?$/i, load: () => import('@lezer/python') },
  javascript: { ending: /\.[cm]?js$/i, load: () => import('@lezer/javascript') },
};

export function languageOf(path: string): CodeLanguage | undefined {
  return (Object.keys(LANGUAGES) as CodeLanguage[]).find((language) => LANGUAGES[language].ending.test(path));
}

/** However its editor saved it. The result has LF line ends and no byte order mark. */
export function textOf(bytes: Buffer): string {
  const isUtf16 = ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2));
  const text = isUtf16 ? iconv.decode(bytes, 'utf16') : decode(bytes);
  return text.replace(/^\ufeff/, '').replace(/\r\r?\n|\r/g, '\n');
}

/** Never fails: what does not parse becomes error nodes, and the tree of a file of junk may end early. */
export async function treeOf(text: string, language: CodeLanguage): Promise<Tree> {
  const { parser } = await LANGUAGES[language].load();
  const deadline = process.cpuUsage().user + MICROSECONDS.toStart + MICROSECONDS.forACharacter * text.length;
  const parse = parser.startParse(text);
  try {
    for (let step = 1; ; step++) {
      const tree = parse.advance();
      if (tree) return tree;
      if (step % STEPS_BETWEEN_CHECKS === 0 && parse.stoppedAt === null && process.cpuUsage().user > deadline)
        parse.stopAt(parse.parsedPos);
    }
  } catch (error) {
    // Thousands of nested brackets overflow the stack.
    if (error instanceof RangeError) return Tree.empty;
    throw error;
  }
}
