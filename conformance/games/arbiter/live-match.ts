import { NotApplicable } from '../../kit/engine.js';
import type { Match } from './model/match.js';
import { OwnMatch } from './model/own-match.js';
import type { Table } from './model/table.js';
import type { Player, Referee, Said } from './referee.js';
import { hastyMove, idleMove } from './tactics.js';

/** A user's own game may never end. */
export const MOST_MOVES = 300;

/** A match in progress. */
export class LiveMatch {
  constructor(
    readonly table: Table,
    readonly match: Match,
    /** Those who began it, by seat. */
    readonly players: readonly [Player, Player, ...Player[]],
    private readonly referee: Referee,
  ) {}

  get onTurn(): Player {
    return this.referee.players.find((player) => player === this.table.invited[0]) ?? this.players[0];
  }

  get offTurn(): Player {
    return this.players.find((player) => player !== this.onTurn) ?? this.players[1];
  }

  /** A legal move that does not end the match, where there is one. */
  get someMove(): string {
    return idleMove(this.match, this.onTurn.seat);
  }

  /** For the player on turn. */
  get legal(): string[] {
    return this.match.legalFor(this.onTurn.seat);
  }

  move(move = this.someMove): Promise<Said> {
    return this.onTurn.says(`MOVE ${move}`);
  }

  /** With a number, it stops short of a move that would end a user's own game, which may be very short. */
  async play(moves: readonly string[] | number): Promise<void> {
    for (const move of typeof moves === 'number' ? Array<undefined>(moves) : moves) {
      if (move === undefined && this.isAboutToEnd) return;
      await this.move(move);
    }
  }

  /** Plays until the match is over, by a short way. */
  async finish(): Promise<void> {
    for (let moves = 0; !this.match.isOver; moves++) {
      if (moves === MOST_MOVES && this.match instanceof OwnMatch) throw new NotApplicable();
      await this.move(hastyMove(this.match, this.onTurn.seat));
    }
  }

  /** Plays until the rules pass the turn, whether or not the server does. */
  async passTurn(): Promise<void> {
    for (let moves = 0; moves < MOST_MOVES; moves++) {
      await this.move();
      if (this.match.isOver || !this.match.movesAgain) return;
    }
  }

  private get isAboutToEnd(): boolean {
    const { match } = this;
    return (
      match instanceof OwnMatch && (match.isOver || match.choicesAfter(this.someMove, this.onTurn.seat) === 0)
    );
  }
}
