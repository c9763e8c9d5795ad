import { Match, type Outcome } from './match.js';

/** Each beats the one before it. */
export const HANDS = ['rock', 'paper', 'scissors'];

export class Rps extends Match {
  readonly moves = HANDS;
  override turn = [0, 1];
  private played = 0;

  constructor(private readonly rounds: number) {
    super(2);
  }

  isLegal(move: string): boolean {
    return HANDS.includes(move);
  }

  view(): string[] {
    return [`round ${this.played} ${this.rounds}`];
  }

  play([first = '', second = '']: readonly string[]): Outcome {
    const lead = (HANDS.indexOf(first) - HANDS.indexOf(second) + 3) % 3;
    if (lead > 0) this.score(lead - 1);
    if (++this.played === this.rounds) this.turn = [];
    return { scores: 'rps.round', ending: 'rps.length' };
  }
}
