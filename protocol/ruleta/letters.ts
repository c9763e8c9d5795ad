/** Commonest in Spanish first. ñ is apart: many servers cannot take it, and some die of it. */
export const CONSONANTS: readonly string[] = [...'nrsldcmtpbqvghyjfzxkw'];
export const VOWELS: readonly string[] = [...'aeoiu'];
export const ACCENTED_LETTERS: readonly string[] = [...'ñáíéóúü'];

/** Lower case with no diacritics, so that ñ is n. */
export function fold(text: string): string {
  return (isAscii(text) ? text : text.normalize('NFD').replace(/\p{M}/gu, '')).toLowerCase();
}

export function isVowel(letter: string): boolean {
  return VOWELS.includes(fold(letter));
}

export function isAscii(text: string): boolean {
  return !/\P{ASCII}/u.test(text);
}
