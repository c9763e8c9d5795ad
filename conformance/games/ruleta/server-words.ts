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
