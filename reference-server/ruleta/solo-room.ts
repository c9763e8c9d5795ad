import type { Work } from '../connection.js';
import type { Move } from './commands.js';
import type { Player, Room, ServerContext } from './player.js';
import { newSoloGame, playSoloLetter, type SoloGame, solveSolo } from './rules/solo.js';

/** Carries out the rules of an individual game, and tells its player. */
export class SoloRoom implements Room {
  private game: SoloGame;

  constructor(private readonly context: ServerContext) {
    this.game = newSoloGame(context.drawPhrase());
  }

  enter(player: Player): void {
    player.room = this;
    player.peer.send(this.context.replies.gameStart(this.game.board.panel));
  }

  play(player: Player, move: Move): Work {
    if (move.kind === 'solve') return this.finish(player, move.guess);
    const { game, exists } = playSoloLetter(this.game, move.letter);
    this.game = game;
    player.peer.send(this.context.replies.letterAnswer(move.letter, exists, game.board.panel));
    return undefined;
  }

  /** An abandoned game counts for nothing. */
  leave(player: Player): void {
    player.room = undefined;
  }

  keepsWaiting(): boolean {
    return false;
  }

  /** The result is saved before it is told. If saving fails, the game is still there to be solved. */
  private async finish(player: Player, guess: string): Promise<void> {
    const result = solveSolo(this.game, guess, this.context.figures);
    const statistics = await this.context.accounts.record(player.name, result);
    this.leave(player);
    player.peer.send(this.context.replies.soloEnding(result, statistics));
  }
}
