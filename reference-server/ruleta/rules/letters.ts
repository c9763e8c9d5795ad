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

/** What counts in a phrase: its words, whatever their case, accents, punctuation or spacing. */
function wordsOf(phrase: string, punctuation: '' | ' '): string {
  const plain = phrase.replace(/./gu, (character) => letterOf(character)?.value ?? character);
  return plain
    .replace(/[^\p{L}\p{N}\s]/gu, punctuation)
    .replace(/\s+/g, ' ')
    .trim();
}

/** Punctuation may stand for a space (`mal,bien`) or for nothing (`qu'es`). */
export function isSamePhrase(one: string, other: string): boolean {
  return wordsOf(one, ' ') === wordsOf(other, ' ') || wordsOf(one, '') === wordsOf(other, '');
}
