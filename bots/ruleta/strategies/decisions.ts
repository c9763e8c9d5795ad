import { isVowel } from '../../../protocol/ruleta/letters.js';
import { defineTexts, type Message } from '../../../text/messages.js';
import type { Guess, Puzzle } from '../solver/solver.js';
import type { Decision } from './strategy.js';

const texts = defineTexts('strategy', {
  complete: { en: 'the panel is complete', es: 'el panel está completo' },
  noLetters: { en: 'no letter is left to ask for', es: 'no queda ninguna letra que pedir' },
  remembered: {
    en: '{percent}% sure of a phrase met before',
    es: '{percent} % de confianza en una frase ya vista',
  },
  book: {
    en: '{percent}% sure of a proverb in the book',
    es: '{percent} % de confianza en un refrán del refranero',
  },
  words: {
    en: '{percent}% sure of a phrase built word by word',
    es: '{percent} % de confianza en una frase compuesta palabra a palabra',
  },
});

export function ask(letter: string, reason: Message): Decision {
  return { move: isVowel(letter) ? 'vowel' : 'consonant', letter, reason };
}

export function resolve(phrase: string, reason: Message): Decision {
  return { move: 'resolve', phrase, reason };
}

export function resolveComplete({ panel }: Puzzle): Decision {
  return resolve(panel, texts.complete());
}

/** With no guess left either, the panel itself is sent: the game must end somehow. */
export function resolveForWantOfLetters({ panel }: Puzzle, guess: Guess | undefined): Decision {
  return resolve(guess?.phrase ?? panel, texts.noLetters());
}

export function belief({ source, confidence }: Guess): Message {
  return texts[source]({ percent: percent(confidence) });
}

/** Rounds down, so that a doubt never shows as 100. */
export function percent(chance: number): number {
  return Math.floor(chance * 100);
}
