import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Line } from '../../../protocol/arbiter/lines.js';
import type { Target } from '../../../protocol/target.js';
import { defineTexts, type Language } from '../../../text/messages.js';
import type { Chat } from '../chat/chat.js';
import { legalMoves, sitAsTold, takeFreeName } from '../lobby-commands.js';
import { PlayerSession, refusalOf, Trouble } from '../player-session.js';
import type { Player } from '../strategies/strategy.js';
import { openBotChat } from './bot-chat.js';

/** Twenty times the longest match of a built-in game. */
const MOST_MOVES = 20_000;

const texts = defineTexts('arbiter.bot', {
  noMove: {
    en: 'The server invited {name} to move, in a position with no move that it can make out.',
    es: 'El servidor ha dado el turno a {name}, en una posición en la que no ve ninguna jugada.',
  },
  endless: {
    en: 'The match has not ended after {moves} moves by {name}.',
    es: 'La partida no ha terminado tras {moves} jugadas de {name}.',
  },
  unwelcome: {
    en: 'The players at table {table} did not let {name} in.',
    es: 'Los jugadores de la mesa {table} no han admitido a {name}.',
  },
});

export interface BotSetup {
  readonly target: Target;
  readonly timeoutMs: number;
  readonly pauseMs: number;
  /** What it answers people's chat in. Without it, it does not chat. */
  readonly chatsIn?: Language | undefined;
}

/** One connection, which plays match after match. It lets in anyone who asks. */
export class Bot {
  /** Since it connected. */
  moves = 0;
  /** It is pausing or moving, so the server owes it no turn. */
  isBusy = false;
  private player: Player | undefined;
  private positions = 0;
  private chat: Chat | undefined;

  private constructor(
    readonly session: PlayerSession,
    readonly name: string,
    private readonly pauseMs: number,
  ) {
    session.listen((line) => this.follow(line));
  }

  static async connect(number: number, { target, timeoutMs, pauseMs, chatsIn }: BotSetup): Promise<Bot> {
    const session = await PlayerSession.open(target, timeoutMs);
    try {
      const bot = new Bot(session, await takeFreeName(session, `bot${number}`), pauseMs);
      if (chatsIn) bot.chat = await openBotChat(session, chatsIn);
      return bot;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  /** `command` is PLAY, CREATE or JOIN. It waits for any vote. */
  async sit(command: string, player: Player): Promise<void> {
    const { session, name } = this;
    const before = session.state.table;
    this.player = player;
    await sitAsTold(session, command);
    await session.until(() => session.state.phase !== 'asking');
    if (session.state.phase === 'lobby' && session.state.table === before)
      throw new Trouble(texts.unwelcome({ name, table: command.split(' ')[1] ?? '' }));
  }

  /** Until it is back in the lobby. */
  async play(): Promise<void> {
    const { session, name, moves: before } = this;
    const { state } = session;
    let answered = -1;
    for (;;) {
      await session.until(() => state.phase === 'lobby' || (state.isInvited && answered !== this.positions));
      if (state.phase === 'lobby') return;
      if (++this.moves - before > MOST_MOVES) throw new Trouble(texts.endless({ name, moves: MOST_MOVES }));
      this.isBusy = true;
      await (this.pauseMs > 0 ? sleep(this.pauseMs, undefined, { ref: false }) : nextTurn());
      answered = this.positions;
      if (state.isInvited) await this.move();
      this.isBusy = false;
    }
  }

  close(): Promise<void> {
    this.chat?.close();
    return this.session.close();
  }

  private async move(): Promise<void> {
    const { session, name, positions } = this;
    const { state } = session;
    const move = await this.player?.move(state, () => legalMoves(session));
    const outcome = move === undefined ? undefined : await session.ask(`MOVE ${move}`);
    // Someone may have come or gone meanwhile. A move that crossed with the news may then be held already.
    const isStale = positions !== this.positions || !state.isInvited;
    const isHeld = state.position.turn.length > 1 && (!outcome || outcome.code === 'turn');
    if (isStale || isHeld) return;
    if (!outcome) throw new Trouble(texts.noMove({ name }));
    if (outcome.code !== undefined) throw new Trouble(refusalOf(outcome));
  }

  private follow(line: Line): void {
    this.player?.hear?.(line, this.session.state);
    if (line.kind === 'TURN') this.positions++;
    if (line.kind === 'BALLOT') this.session.send(`VOTE ${line.name} yes`);
  }
}
