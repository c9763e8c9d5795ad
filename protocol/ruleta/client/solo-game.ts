import { CONSONANTS, fold, isVowel, VOWELS } from '../letters.js';
import { claimOf, endsTheGame, winsUnseen } from '../meaning.js';
import type { Panel } from '../panel.js';
import type { Answer } from './answer.js';
import { type Client, WRONG_PHRASE } from './client.js';
import { Game } from './game.js';
import { SLOW_MOVE_MS } from './profile.js';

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

/** No game has fewer lives, and one letter may be refused for a reason of its own. */
const HANGED = { misses: 3, refusals: 2 };

export class SoloGame extends Game {
  readonly steps: Step[] = [];
  ending: Ending | undefined;
  /** The answers which show that a miss has ended it, as in hangman. */
  hanging: readonly Answer[] | undefined;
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

  get misses(): number {
    return this.steps.filter(({ answer }) => answer.letterOutcome === 'miss').length;
  }

  get mayMiss(): boolean {
    return this.misses < this.remote.notebook.missesAllowed;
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
    const givesItAway =
      claimOf(answer.reply) === 'miss' &&
      answer.panel?.holes === 0 &&
      answer.gains.some((gain) => fold(gain) !== fold(letter));
    if (givesItAway && this.misses >= HANGED.misses - 1) {
      this.remote.solver.remember(answer.panel.text);
      this.hang([answer], this.misses);
      return answer;
    }
    this.steps.push({ letter, answer });
    if (answer.played) this.tried.add(letter.toLowerCase());
    const unseen = winsUnseen(answer.reply, answer.before);
    this.panel = unseen ? this.panel.filledWith(letter) : (this.client.panel ?? this.panel);
    if (!answer.played) this.noticeHanging();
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

  /**
   * Plays plain letters until no hole is left. Vowels are asked for again once consonants have earned points.
   * Where letters are slow, a known phrase's own are enough, unless it is to be `thorough`.
   */
  async reveal(first: readonly string[] = [], thorough = false): Promise<void> {
    const hasLives = this.remote.notebook.missesAllowed < Number.POSITIVE_INFINITY;
    const letters = [...first.slice(0, hasLives ? 2 : undefined), ...VOWELS, ...CONSONANTS, ...VOWELS];
    while (letters.length > 0 && !this.over && this.panel.holes > 0 && this.client.open && this.mayMiss) {
      const isSlow = this.steps.some(({ answer }) => answer.played && answer.tookMs > SLOW_MOVE_MS);
      const guess = (hasLives && this.misses > 0) || isSlow ? fold(this.bestGuess()) : '';
      const likely = letters.findIndex((each) => guess.includes(each));
      if (isSlow && likely < 0 && !thorough && this.recall()) return;
      const [letter = ''] = letters.splice(Math.max(0, likely), 1);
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

  /** No consonant has been taken since the last miss. */
  private noticeHanging(): void {
    const last = this.steps.findLastIndex(({ answer }) => answer.played);
    const [miss, ...rest] = this.steps.slice(Math.max(0, last));
    const refused = rest.filter(
      ({ letter, answer }) => !isVowel(letter) && answer.letterOutcome === 'refused',
    );
    const wasAMiss =
      miss?.answer.letterOutcome === 'miss' && this.misses >= HANGED.misses && this.panel.holes > 0;
    if (wasAMiss && refused.length >= HANGED.refusals)
      this.hang(
        [miss, ...refused].map(({ answer }) => answer),
        this.misses - 1,
      );
  }

  private hang(answers: readonly Answer[], missesOutlasted: number): void {
    this.hanging = answers;
    // Another case's client may have ended it.
    if (!this.client.scope.isInCompany) this.remote.notebook.missesAllowed = missesOutlasted;
    this.over = true;
    this.client.endGame();
  }

  private end(ending: Ending): Ending {
    this.ending = ending;
    this.over = true;
    if (ending.answer.solveOutcome !== 'refused') this.client.endGame();
    return ending;
  }
}
