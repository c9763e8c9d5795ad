import type { Encoding } from '../../encoding.js';
import { Endings } from './endings.js';
import { PhraseForms } from './phrase-forms.js';

/** What only play can show of a server's phrases, as they come up. It saves games, and decides no verdict. */
export class Notebook {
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
