import { CONSONANTS, isVowel, VOWELS } from '../letters.js';
import { endsTheGame, winsUnseen } from '../meaning.js';
import type { Panel } from '../panel.js';
import type { Answer } from './answer.js';
import { type Client, WRONG_PHRASE } from './client.js';
import { Game } from './game.js';

export interface Step {
  readonly letter: string;
  readonly answer: Answer;
}

export interface Ending {
  readonly answer: Answer;
  /** Undefined where the server neither congratulated nor consoled. */
  readonly won: boolean | undefined;
  readonly phrase: string;
}

export class SoloGame extends Game {
  readonly steps: Step[] = [];
  ending: Ending | undefined;
  private unseenAttempts = 0;

  constructor(
    readonly client: Client,
    readonly start: Answer,
    opening: Panel,
  ) {
    super(client.remote, opening);
  }

  /** The letters that the server has accepted. */
  get attempts(): number {
    return this.unseenAttempts + this.steps.filter((step) => step.answer.played).length;
  }

  /** The letters that were played before the game's panel was known, and the panel that they left. */
  notePlayed(letters: string, panel: Panel): void {
    for (const letter of letters) this.tried.add(letter);
    this.unseenAttempts += letters.length;
    this.panel = panel;
  }

  async play(
    letter: string,
    send: () => Promise<Answer> = () => this.client.letter(letter),
  ): Promise<Answer> {
    const answer = await send();
    this.steps.push({ letter, answer });
    if (answer.played) this.tried.add(letter.toLowerCase());
    const unseen = winsUnseen(answer.reply, answer.before);
    this.panel = unseen ? this.panel.filledWith(letter) : (this.client.panel ?? this.panel);
    if (this.revealed !== undefined) {
      this.remote.solver.remember(this.revealed);
      if (unseen || endsTheGame(answer.reply)) {
        this.remote.notebook.fullPanelWins = true;
        this.remote.notebook.wonPhrases.add(this.revealed);
        this.end({ answer, won: true, phrase: this.revealed });
      }
    }
    return answer;
  }

  /** Plays plain letters until no hole is left. Vowels are asked for again once consonants have earned points. */
  async reveal(first: readonly string[] = []): Promise<void> {
    for (const letter of [...first, ...VOWELS, ...CONSONANTS, ...VOWELS]) {
      if (this.over || this.panel.holes === 0 || !this.client.open) return;
      if (!this.tried.has(letter) && this.remote.can(isVowel(letter) ? 'solo.vowel' : 'solo.consonant'))
        await this.play(letter);
    }
  }

  /** Tries a phrase that is meant to be right. */
  async solve(phrase: string = this.bestGuess()): Promise<Ending> {
    const { solver } = this.remote;
    const { phraseForms, wonPhrases } = this.remote.notebook;
    const written = phraseForms.write(phrase);
    const ending = await this.attempt(written);
    if (ending.won) {
      solver.remember(phrase);
      wonPhrases.add(phrase);
      phraseForms.noteWon(phrase, written);
    } else if (ending.won === false) {
      if (phrase === this.revealed) phraseForms.noteLost(phrase);
      // One that has won before was lost by the server's fault, as when all its players share one game.
      else if (!wonPhrases.has(phrase)) solver.reject(phrase);
    }
    return ending;
  }

  /** Sends this very text, and draws no lesson from the result. */
  async attempt(phrase: string): Promise<Ending> {
    const answer = await this.client.solve(phrase);
    return this.end({ answer, won: this.remote.notebook.endings.isWin(answer), phrase });
  }

  /** `watched` where a verdict rests on the answer. */
  async giveUp(watched = false): Promise<Ending> {
    const answer = await this.client.solve(WRONG_PHRASE, watched ? {} : { linger: false });
    this.remote.notebook.endings.noteWrongPhrase(answer);
    return this.end({ answer, won: this.remote.notebook.endings.isWin(answer), phrase: WRONG_PHRASE });
  }

  private end(ending: Ending): Ending {
    this.ending = ending;
    this.over = true;
    if (ending.answer.solveOutcome !== 'refused') this.client.endGame();
    return ending;
  }
}
