import { keywordOf } from '../../../protocol/ruleta/client/dialect.js';
import type { Figures } from '../../../protocol/ruleta/figures.js';

/** They tell this assignment's server from an earlier exercise that was handed in with it. */
export const SERVER_WORDS: readonly string[] = [
  'consonant',
  'vocal',
  'vowel',
  'solve',
  'password',
  'regist',
  'partida',
  'salir',
];

/** A shorter name is found in any program. */
const SHORTEST_WORD = 4;

/** With the names that an edition gives its commands. */
export function serverWordsOf({ commands = {} }: Pick<Figures, 'commands'>): string[] {
  const names = Object.values(commands).map((template) => keywordOf(template ?? '').toLowerCase());
  return [...SERVER_WORDS, ...names.filter((name) => name.length >= SHORTEST_WORD)];
}
