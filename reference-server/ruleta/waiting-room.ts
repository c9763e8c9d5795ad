import type { Player, Room, ServerContext } from './player.js';
import { TableRoom } from './table-room.js';

/** The queue for a group game. */
export class WaitingRoom implements Room {
  private readonly players = new Set<Player>();

  constructor(private readonly context: ServerContext) {}

  enter(player: Player): void {
    player.room = this;
    this.players.add(player);
    if (this.players.size < this.context.figures.tableSize)
      player.peer.send(this.context.replies.say.waiting);
    else this.seatAll();
  }

  play(player: Player): undefined {
    player.peer.send(this.context.replies.say.notStarted);
  }

  leave(player: Player): void {
    player.room = undefined;
    this.players.delete(player);
  }

  /** The table may never fill, so a place in the queue is not kept for ever. */
  keepsWaiting(): boolean {
    return false;
  }

  private seatAll(): void {
    const inOrderOfConnection = [...this.players].sort((one, other) => one.peer.arrival - other.peer.arrival);
    this.players.clear();
    new TableRoom(this.context, inOrderOfConnection).start();
  }
}
