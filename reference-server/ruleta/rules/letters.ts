export type LetterKind = 'consonant' | 'vowel';

/** A letter as a player calls it: lower case, with no accent. */
export interface Letter {
  readonly kind: LetterKind;
  readonly value: string;
}

function alphabet(kind: LetterKind, values: string): [string, Letter][] {
  return [...values].map((value) => [value, { kind, value }]);
}

const LETTERS: ReadonlyMap<string, Letter> = new Map([
  ...alphabet('vowel', 'aeiou'),
  ...alphabet('consonant', 'bcdfghjklmnñpqrstvwxyz'),
]);

/** `Á` and `ü` are `a` and `u`, but `ñ` is a letter of its own. Anything but one letter is nothing. */
export function letterOf(character: string): Letter | undefined {
  const lower = character.toLowerCase();
  return LETTERS.get(lower) ?? LETTERS.get(lower.normalize('NFD').replace(/(?<=^.)\p{M}+$/u, ''));
}

/** Its letters as a player calls them. Most are so already. */
function plainOf(phrase: string): string {
  return phrase.replace(/[^a-z ]/gu, (character) => letterOf(character)?.value ?? character);
}

function wordsOf(plain: string, punctuation: '' | ' '): string {
  return plain
    .replace(/[^\p{L}\p{N}\s]/gu, punctuation)
    .replace(/\s+/g, ' ')
    .trim();
}

/**
 * What counts in a phrase is its words, whatever their case, accents or spacing. Punctuation may stand
 * for a space (`mal,bien`) or for nothing (`qu'es`), so there are two ways to read it.
 */
export function readingsOf(phrase: string): readonly string[] {
  const plain = plainOf(phrase);
  return /[^a-zñ ]| {2}/.test(plain)
    ? [wordsOf(plain, ' '), wordsOf(plain, '')]
    : [plain.trim(), plain.trim()];
}
