import type { Encoding } from '../../encoding.js';
import { Endings } from './endings.js';
import { PhraseForms } from './phrase-forms.js';

/** What only play can show of a server, as it comes up. No failure rests on it. */
export class Notebook {
  /** It has been seen with no room for another account. */
  limitsAccounts = false;
  /** The phrases that the server has taken as right. */
  readonly wonPhrases = new Set<string>();
  readonly phraseForms = new PhraseForms();
  readonly endings = new Endings();
  /** Undefined until the server sends something that is not ASCII. */
  encoding: Encoding | undefined;
  /** The encoding of its phrases, which often come from a file and differ from its messages. */
  phraseEncoding: Encoding | undefined;
  /** A full panel has ended a game, so a case that means to solve must leave a hole. */
  fullPanelWins = false;
  /** How many misses a game outlasts, where it has lives as hangman does. */
  missesAllowed = Number.POSITIVE_INFINITY;
}
