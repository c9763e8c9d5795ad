import type { Match } from './model/match.js';
import type { Table } from './model/table.js';
import type { Player, Referee, Said } from './referee.js';
import { hastyMove, idleMove } from './tactics.js';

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
    return idleMove(this.match);
  }

  move(move = this.someMove): Promise<Said> {
    return this.onTurn.says(`MOVE ${move}`);
  }

  async play(moves: readonly string[] | number): Promise<void> {
    for (const move of typeof moves === 'number' ? Array<undefined>(moves) : moves) await this.move(move);
  }

  /** Plays until the match is over, by a short way. */
  async finish(): Promise<void> {
    while (!this.match.isOver) await this.move(hastyMove(this.match));
  }

  /** Plays until the rules pass the turn, whether or not the server does. */
  async passTurn(): Promise<void> {
    do await this.move();
    while (!this.match.isOver && this.match.movesAgain);
  }
}
