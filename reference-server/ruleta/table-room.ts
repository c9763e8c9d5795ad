import type { Move } from './commands.js';
import type { Player, Room, ServerContext } from './player.js';
import type { Replies } from './replies.js';
import {
  type Ending,
  type LetterPlayed,
  leave,
  newTable,
  onTurn,
  playLetter,
  solve,
  type Table,
} from './rules/table.js';

/**
 * Carries out the rules of a group game, and tells its players. A move runs from start to end
 * without yielding the event loop, so two moves can never interleave and no lock is needed.
 */
export class TableRoom implements Room {
  private readonly replies: Replies;
  private table: Table;

  constructor(
    private readonly context: ServerContext,
    private players: readonly Player[],
  ) {
    const names = players.map((player) => player.name);
    this.replies = context.replies;
    this.table = newTable(context.drawPhrase(), names);
  }

  start(): void {
    for (const player of this.players) player.room = this;
    this.tellAll(this.replies.gameStart(this.table.board.panel) + this.replies.turn(onTurn(this.table)));
  }

  play(mover: Player, move: Move): undefined {
    const result =
      move.kind === 'letter'
        ? playLetter(this.table, mover.name, move.letter, this.context.figures)
        : solve(this.table, mover.name, move.guess);
    if ('refusal' in result) mover.peer.send(this.replies.say[result.refusal]);
    else if ('winners' in result) this.finish(mover, move, result);
    else this.advance(mover, move, result);
  }

  leave(leaver: Player): void {
    leaver.room = undefined;
    this.players = this.players.filter((player) => player !== leaver);
    const table = leave(this.table, leaver.name);
    if (!table) return;
    this.table = table;
    this.tellAll(this.replies.left(leaver.name) + this.replies.turn(onTurn(table)));
  }

  keepsWaiting(player: Player): boolean {
    return onTurn(this.table).name !== player.name;
  }

  private advance(mover: Player, move: Move, played: LetterPlayed): void {
    this.table = played.table;
    const outcome =
      this.replies.letterAnswer(played.letter, played.exists, this.table.board.panel) +
      this.replies.points(played.mover) +
      this.replies.turn(onTurn(this.table));
    this.tell(mover, outcome, this.replies.move(mover.name, move) + outcome);
  }

  private finish(mover: Player, move: Move, ending: Ending): void {
    for (const player of this.players) player.room = undefined;
    const outcome = this.replies.ending(ending);
    const answer = ending.solved ? this.replies.say.solved : this.replies.say.notSolved;
    this.tell(mover, answer + outcome, this.replies.move(mover.name, move) + outcome);
  }

  private tell(mover: Player, toMover: string, toOthers: string): void {
    for (const player of this.players) player.peer.send(player === mover ? toMover : toOthers);
  }

  private tellAll(text: string): void {
    for (const player of this.players) player.peer.send(text);
  }
}
