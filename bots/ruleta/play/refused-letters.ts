import { isVowel, VOWELS } from '../../../protocol/ruleta/letters.js';
import type { Objection } from './group-replies.js';

/** The letters that the server has refused a player in one game. */
export class RefusedLetters {
  readonly letters = new Set<string>();
  private readonly forGood = new Set<string>();

  /** A vowel is refused for want of points, unless it was a repeat, and then so would the others be. */
  add(letter: string, objection: Objection): void {
    const priced = isVowel(letter) && objection !== 'repeat';
    if (!priced) this.forGood.add(letter);
    for (const each of priced ? VOWELS : [letter]) this.letters.add(each);
  }

  /** The player has earned points, which may buy a vowel. */
  noteEarnings(): void {
    for (const vowel of VOWELS) if (!this.forGood.has(vowel)) this.letters.delete(vowel);
  }
}
