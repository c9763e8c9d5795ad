import type { Answer } from '../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../protocol/ruleta/client/client.js';
import { Game } from '../../../protocol/ruleta/client/game.js';
import { fold, isVowel } from '../../../protocol/ruleta/letters.js';
import { claimOf } from '../../../protocol/ruleta/meaning.js';
import { letterPoints } from '../../../protocol/ruleta/model/points.js';
import type { Panel } from '../../../protocol/ruleta/panel.js';
import { ownNumberIn, winnersIn } from '../../../protocol/ruleta/winner.js';
import { plain, wording } from '../solver/alphabet.js';
import { lettersIn, reportsDeparture, solutionIn, turnIn } from './group-replies.js';
import { RefusedLetters } from './refused-letters.js';

/** How sure a bot is that the turn is its own, surest first. `theirs` was announced. */
export const TURN_BELIEFS = ['mine', 'maybe', 'unlikely', 'theirs'] as const;
type TurnBelief = (typeof TURN_BELIEFS)[number];

export function lettersOf(cells: readonly string[]): string[] {
  return cells.map((cell) => plain(cell.toLowerCase())).filter((letter) => /^[a-zñ]$/.test(letter));
}

/** A group game as one bot knows it, from what its own socket has shown. */
export class Seat extends Game {
  readonly refused = new RefusedLetters();
  turnBelief: TurnBelief = 'maybe';
  points = 0;
  attempts = 0;
  hasMissed = false;
  /** The server has named it as winner. */
  namedWinner = false;
  heardOfWinner = false;
  lastHeard: Answer | undefined;
  /** Refusals in a row that gave no reason which the bot could read. */
  strikes = 0;
  number: number | undefined;

  constructor(
    readonly client: Client,
    readonly strategy: string,
    opening: Panel,
  ) {
    super(client.remote, opening);
    // The answers to the login and to the request may have given the seat its number.
    const heard = client.history.splice(0);
    for (const { reply } of heard) this.number = ownNumberIn(reply) ?? this.number;
    const start = heard.findLastIndex((answer) => answer.opening);
    for (const answer of start < 0 ? [] : heard.slice(start)) this.heedTurn(answer);
  }

  get name(): string {
    return this.client.userName ?? '';
  }

  /** Reads all that has come since the last time, and returns it. */
  read(): Answer[] {
    const answers = this.client.history.splice(0);
    for (const answer of answers) {
      this.lastHeard = answer;
      this.number ??= ownNumberIn(answer.reply);
      if (!answer.sent) this.overhear(answer);
      this.heedTurn(answer);
    }
    this.panel = this.client.panel ?? this.panel;
    for (const letter of lettersOf(this.panel.gainsOver(this.opening))) this.tried.add(letter);
    return answers;
  }

  /** The server has accepted its letter. Call it before `read`, so that an announcement overrules the guess. */
  notePlayed(letter: string, occurrences: number): void {
    this.tried.add(letter);
    this.attempts++;
    this.strikes = 0;
    this.hasMissed ||= occurrences === 0;
    this.points += letterPoints(letter, occurrences, this.remote.figures);
    if (occurrences > 0 && !isVowel(letter)) this.refused.noteEarnings();
    this.turnBelief = occurrences > 0 ? 'mine' : 'unlikely';
  }

  /** For a message that ends the game. */
  noteEnding({ reply }: Answer): void {
    const winners = winnersIn(reply);
    this.heardOfWinner ||= winners !== undefined;
    this.namedWinner ||= (winners ?? []).some(
      (seat) =>
        seat === 'listener' ||
        ('user' in seat ? seat.user === this.name.toLowerCase() : seat.number === this.number),
    );
  }

  /** Whether its try was right. Words that cannot be read leave the winner, and the phrase if it is shown. */
  verdictOn(phrase: string, answer: Answer): boolean | undefined {
    this.noteEnding(answer);
    if (answer.solveOutcome !== 'unclear') return answer.solveOutcome === 'won';
    const solution = solutionIn(answer.reply, this.panel) ?? this.revealed;
    if (solution !== undefined) return wording(fold(solution)) === wording(fold(phrase));
    return this.namedWinner || undefined;
  }

  private overhear(answer: Answer): void {
    const { reply, gains, panel } = answer;
    for (const letter of lettersIn(reply)) this.tried.add(letter);
    if (gains.length > 0) this.turnBelief = 'unlikely';
    else if (panel || claimOf(reply) === 'miss' || reportsDeparture(reply)) this.turnBelief = 'maybe';
  }

  private heedTurn({ reply }: Answer): void {
    const turn = turnIn(reply, this);
    if (turn) this.turnBelief = turn === 'unclear' ? 'maybe' : turn;
  }
}
