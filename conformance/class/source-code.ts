// A student's source file: its language, its text and its syntax tree.

import type { Parser, Tree } from '@lezer/common';
import iconv from 'iconv-lite';
import { decode } from '../../protocol/encoding.js';

/** C is read with the grammar of C++. */
export type CodeLanguage = 'java' | 'cpp' | 'python' | 'javascript';

/** A larger file is data or was generated, and would take seconds to parse. */
export const LARGEST_PARSED = 300_000;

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

/** Never fails: what does not parse becomes error nodes, and the tree ends near `LARGEST_PARSED` characters. */
export async function treeOf(text: string, language: CodeLanguage): Promise<Tree> {
  const { parser } = await LANGUAGES[language].load();
  return parser.parse(text.slice(0, LARGEST_PARSED));
}
