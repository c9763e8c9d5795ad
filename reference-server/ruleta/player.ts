import type { Figures } from '../../protocol/ruleta/figures.js';
import type { Accounts } from '../accounts/accounts.js';
import type { Peer, Work } from '../connection.js';
import type { Move } from './commands.js';
import type { Replies } from './replies.js';
import type { Phrase } from './rules/board.js';

/** A client who has logged in. */
export interface Player {
  readonly name: string;
  readonly peer: Peer;
  /** None between games. */
  room: Room | undefined;
}

/** Where a player is: an individual game, the queue, or a table. */
export interface Room {
  play(player: Player, move: Move): Work;
  leave(player: Player): void;
  /** Whether this player's silence is someone else's doing. */
  keepsWaiting(player: Player): boolean;
}

/** What every game draws on. */
export interface ServerContext {
  readonly figures: Figures;
  readonly accounts: Accounts;
  readonly replies: Replies;
  drawPhrase(): Phrase;
}
