import { defineTexts, type Message } from '../../text/messages.js';
import type { Conversation, Peer, Work } from '../connection.js';
import { type Incoming, TOO_LONG } from '../inbox.js';
import type { Command, Grammar, LoginCommand, Move } from './commands.js';
import { Login } from './login.js';
import type { Player, ServerContext } from './player.js';
import type { Replies } from './replies.js';
import { SoloRoom } from './solo-room.js';
import type { WaitingRoom } from './waiting-room.js';

// The log never quotes a message: a mistyped one may hold a password.
const events = defineTexts('ruleta.server.session', {
  connected: {
    en: 'Client {client} connects from {address}.',
    es: 'El cliente {client} se conecta desde {address}.',
  },
  loggedIn: { en: 'Client {client} logs in as {name}.', es: 'El cliente {client} entra como {name}.' },
  left: { en: 'Client {client} leaves.', es: 'El cliente {client} se va.' },
});

/** What all sessions share. */
export interface Lobby extends ServerContext {
  readonly grammar: Grammar;
  readonly waitingRoom: WaitingRoom;
  /** The names that are logged in now. */
  readonly online: Set<string>;
  readonly loginMs: number;
  log(event: Message): void;
  onFault(error: unknown): void;
}

/** One client, from greeting to goodbye: sends each command to whoever handles it in this state. */
export class Session implements Conversation {
  private readonly say: Replies['say'];
  private readonly login: Login;
  private readonly loginDeadline: NodeJS.Timeout;
  private player: Player | undefined;

  constructor(
    private readonly lobby: Lobby,
    private readonly peer: Peer,
  ) {
    this.say = lobby.replies.say;
    this.login = new Login(lobby.accounts, this.say, peer, (name) => this.enter(name));
    this.loginDeadline = setTimeout(() => peer.close(this.say.timedOut), lobby.loginMs);
    peer.send(this.say.connected);
    lobby.log(events.connected({ client: peer.arrival, address: peer.address }));
  }

  receive(message: Incoming): Work {
    if (message === TOO_LONG) return this.reply(this.say.tooLong);
    const command = this.lobby.grammar.parse(message);
    return command ? this.obey(command) : this.reply(this.say.invalid);
  }

  fail(error: unknown): void {
    this.lobby.onFault(error);
    this.reply(this.say.fault);
  }

  idle(): void {
    if (!this.player?.room?.keepsWaiting(this.player)) this.peer.close(this.say.timedOut);
  }

  end(): void {
    clearTimeout(this.loginDeadline);
    this.lobby.log(events.left({ client: this.peer.arrival }));
    if (!this.player) return;
    this.lobby.online.delete(this.player.name);
    this.player.room?.leave(this.player);
  }

  private obey(command: Command): Work {
    switch (command.kind) {
      case 'letter':
      case 'solve':
        return this.move(command);
      case 'invalidLetter':
        return this.reply(this.say.invalidLetter);
      case 'register':
      case 'user':
      case 'password':
        return this.identify(command);
      case 'playSolo':
      case 'playGroup':
        return this.startGame(command.kind);
      case 'quit':
        this.peer.close(this.say.goodbye);
        return undefined;
    }
  }

  private identify(command: LoginCommand): Work {
    if (this.player) return this.reply(this.say.alreadyLoggedIn);
    return this.login.answer(command).then((answer) => this.reply(answer));
  }

  /** The client may have gone while its password was being checked. */
  private enter(name: string): boolean {
    if (!this.peer.isOpen || this.lobby.online.has(name)) return false;
    clearTimeout(this.loginDeadline);
    this.lobby.online.add(name);
    this.player = { name, peer: this.peer, room: undefined };
    this.lobby.log(events.loggedIn({ client: this.peer.arrival, name }));
    return true;
  }

  private startGame(kind: 'playSolo' | 'playGroup'): Work {
    if (!this.player) return this.reply(this.say.loginFirst);
    if (this.player.room) return this.reply(this.say.alreadyPlaying);
    const room = kind === 'playSolo' ? new SoloRoom(this.lobby) : this.lobby.waitingRoom;
    room.enter(this.player);
    return undefined;
  }

  private move(move: Move): Work {
    if (!this.player) return this.reply(this.say.loginFirst);
    if (!this.player.room) return this.reply(this.say.noGame);
    return this.player.room.play(this.player, move);
  }

  private reply(text: string): undefined {
    this.peer.send(text);
  }
}
