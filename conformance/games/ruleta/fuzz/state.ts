import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import type { Account } from '../../../../protocol/ruleta/client/dialect.js';
import type { MoveKind } from '../../../../protocol/ruleta/client/profile.js';
import type { SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import type { Table } from '../../../../protocol/ruleta/client/table.js';
import { mustBeOnTurn, type TableState } from '../../../../protocol/ruleta/model/table.js';
import type { ClauseId } from '../clauses.js';
import type { State } from '../states.js';
import type { RuletaMessage } from './odd-message.js';

/** What is known of one symbolic account. Undefined is unknown, and then any answer is right. */
export class Identity {
  exists: boolean | undefined = false;
  /** The number of the password that it was registered with. */
  password: number | undefined;
  /** The server may hold it to be logged in, or may have locked it. */
  mayBeBarred = false;
  wrongPasswords = 0;
  hasQuit = false;
  hasPlayed = false;
  career: { wins: number; losses: number; totals: readonly number[] } | undefined = {
    wins: 0,
    losses: 0,
    totals: [0],
  };

  constructor(
    readonly number: number,
    readonly account: Account,
  ) {}
}

export interface Solo {
  readonly game: SoloGame;
  readonly attempts: { least: number; most: number };
}

export interface Match {
  readonly table: Table;
  /** The model of the table. */
  state: TableState<Player>;
  /** Letters that were refused, and so must not show. */
  readonly refused: Set<string>;
  /** The clause that put the turn where it is, and the move that did. */
  turnRule: ClauseId;
  lastMove: MoveKind | undefined;
  /** Something has been refused since that move. */
  disturbed: boolean;
}

/** One of a script's clients. */
export class Player {
  identity: Identity | undefined;
  readonly registered: Identity[] = [];
  /** The accounts that its `USUARIO` may have named, the latest last. */
  named: Identity[] = [];
  /** Nothing has come between the latest `USUARIO` and now. */
  justNamed = false;
  solo: Solo | undefined;
  match: Match | undefined;
  /** The clause by which its last game ended. */
  ended: ClauseId | undefined;
  /** Its last message, if that was odd, with all that has come for it. */
  odd: { readonly message: RuletaMessage; readonly answers: Answer[]; readonly due: number } | undefined;

  constructor(
    readonly who: string,
    readonly client: Client,
  ) {}

  /** A request to play that is refused after a game may show that the game never ended. */
  ruleForAGame(ifFirst: ClauseId): ClauseId {
    return this.ended?.startsWith('solo.') ? 'solo.replay' : (this.ended ?? ifFirst);
  }

  get state(): State {
    if (this.match) return mustBeOnTurn(this.match.state, this) ? 'on-turn' : 'off-turn';
    return this.client.phase === 'table' ? 'waiting' : this.client.phase;
  }
}
