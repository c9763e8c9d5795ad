/** From the commonest in Spanish to the rarest, but for ñ: it kills some servers, so it is asked for last. */
export const LETTERS: readonly string[] = [...'eaosrnidlctumpbgvyqhfzjxkwñ'];

const PER_THOUSAND = [
  137, 125, 87, 80, 69, 67, 62, 58, 50, 47, 46, 39, 31, 25, 14, 10, 9, 9, 9, 7, 7, 5, 4, 2, 0.2, 0.2, 3,
];
const PLAIN: Readonly<Record<string, string>> = { á: 'a', é: 'e', í: 'i', ó: 'o', ú: 'u', ü: 'u' };
const ACCENTED: Readonly<Record<string, string>> = { a: 'á', e: 'é', i: 'í', o: 'ó', u: 'ú' };

/** For each Latin-1 code, the place in `LETTERS` of its plain lower-case letter, or -1. */
const PLACES = Int8Array.from({ length: 256 }, (_, code) => {
  const letter = String.fromCharCode(code).toLowerCase();
  return LETTERS.indexOf(letter === 'ñ' ? letter : letter.normalize('NFD').charAt(0));
});

export function placeOf(code: number): number {
  return code < PLACES.length ? (PLACES[code] as number) : -1;
}

export function frequencyOf(letter: string): number {
  return (PER_THOUSAND[placeOf(letter.charCodeAt(0))] ?? 0.2) / 1000;
}

export function withAccent(vowel: string): string {
  return ACCENTED[vowel] ?? vowel;
}

/** Takes the accents off lower-case text. It keeps ñ, which is a letter of its own. */
export function plain(text: string): string {
  return hasAccent(text) ? text.replace(/[áéíóúü]/g, (vowel) => PLAIN[vowel] ?? vowel) : text;
}

export function hasAccent(text: string): boolean {
  return /[áéíóúü]/i.test(text);
}

/** One bit for each letter of the text, whatever its case or accent. */
export function letterSet(text: string): number {
  let set = 0;
  for (let at = 0; at < text.length; at++) {
    const place = placeOf(text.charCodeAt(at));
    if (place >= 0) set |= 1 << place;
  }
  return set;
}

/** What is left of a phrase without case, accents and punctuation. */
export function wording(phrase: string): string {
  return (plain(phrase.normalize('NFC').toLowerCase()).match(/\p{L}+/gu) ?? []).join(' ');
}
