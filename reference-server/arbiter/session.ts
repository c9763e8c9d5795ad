import { DEFAULT_CHAT_PORT } from '../../protocol/arbiter/figures.js';
import { defineTexts, type Message } from '../../text/messages.js';
import type { Conversation, Peer } from '../connection.js';
import { type Incoming, TOO_LONG } from '../inbox.js';
import type { Lobby } from './lobby.js';
import type { Player } from './player.js';
import { Refusal } from './refusal.js';
import { Table } from './table.js';

const OK = '+Ok.\n';
const IDLE = '* BYE Idle for too long.\n';
const MARK = '([!-\\-/-<>-~])';

/** Each command's words, and how to tell a client of them. */
const SYNTAX = new Map<string, readonly [RegExp, string]>([
  ...['PING', 'GAMES', 'LIST', 'MOVES', 'SYNC', 'PEERS', 'LEAVE', 'QUIT'].map(
    (command) => [command, [/^$/, 'alone']] as const,
  ),
  ['CHAT', [/^(\d{1,5})$/, 'port']],
  ['NAME', [/^([\w\p{Script=Latin}-]{1,16})$/u, 'name, with 1 to 16 letters, digits, _ or -']],
  ['CREATE', [new RegExp(`^([^ ]+)(?: ${MARK})?((?: [^ =]*=[^ ]*)*)$`), 'game [mark] [key=number ...]']],
  ['PLAY', [new RegExp(`^([^ ]+)(?: ${MARK})?$`), 'game [mark]']],
  ['JOIN', [new RegExp(`^(\\d+)(?: ${MARK})?$`), 'table [mark]']],
  ['MOVE', [/^(.+)$/s, 'move']],
  ['VOTE', [/^([^ ]+) (yes|no)$/, 'name yes|no']],
]);

const events = defineTexts('arbiter.server.session', {
  named: { en: '{name} connects from {address}.', es: '{name} se conecta desde {address}.' },
  left: { en: '{name} leaves.', es: '{name} se va.' },
});

interface ServerContext {
  readonly lobby: Lobby;
  /** How long a guest may take to give a name. */
  readonly namingMs: number;
  log(event: Message): void;
}

/** One client, from greeting to goodbye: checks each command's words and state, and hands it on. */
export class Session implements Conversation {
  private readonly namingDeadline: NodeJS.Timeout;
  private player: Player | undefined;
  private chatPort = DEFAULT_CHAT_PORT;

  constructor(
    private readonly context: ServerContext,
    private readonly peer: Peer,
  ) {
    this.namingDeadline = setTimeout(() => peer.close(IDLE), context.namingMs);
    this.tell('HELLO nejagar 1');
  }

  receive(message: Incoming): undefined {
    try {
      if (message === TOO_LONG) throw new Refusal('long');
      const [word, ...words] = message.split(' ').filter((each) => each !== '');
      if (word === undefined) return;
      const command = word.replace(/[a-z]/g, (letter) => letter.toUpperCase());
      const [shape, usage] = SYNTAX.get(command) ?? [];
      if (!shape) throw new Refusal('unknown');
      const parts = shape.exec(words.join(' '));
      if (!parts) throw new Refusal('syntax', `Write ${command} ${usage}.`);
      this.obey(command, parts[1] ?? '', parts[2], parts[3]);
      if (command === 'QUIT') this.peer.close(OK);
      else this.peer.send(OK);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.peer.send(`${error.message}\n`);
    }
  }

  fail(error: unknown): void {
    this.context.lobby.onFault(error);
    this.peer.close('* BYE The server failed.\n');
  }

  idle(): void {
    this.peer.close(IDLE);
  }

  end(): void {
    clearTimeout(this.namingDeadline);
    if (!this.player) return;
    this.player.place?.leave(this.player);
    this.context.lobby.release(this.player.name);
    this.context.log(events.left({ name: this.player.name }));
  }

  private readonly tell = (event: string): void => this.peer.send(`* ${event}\n`);

  private obey(command: string, first: string, second: string | undefined, rest = ''): void {
    const { lobby } = this.context;
    switch (command) {
      case 'GAMES':
        lobby.games.forEach(this.tell);
        break;
      case 'LIST':
        lobby.listings.forEach(this.tell);
        break;
      case 'CHAT':
        this.setChatPort(Number(first));
        break;
      case 'NAME':
        this.takeName(first);
        break;
      case 'CREATE':
        lobby.create(this.inLobby(), first, second, rest.split(' ').slice(1));
        break;
      case 'PLAY':
        lobby.play(this.inLobby(), first, second);
        break;
      case 'JOIN':
        lobby.join(this.inLobby(), Number(first), second);
        break;
      case 'MOVE':
        this.table().move(this.named(), first);
        break;
      case 'MOVES':
        this.table().listMoves(this.named());
        break;
      case 'VOTE':
        this.table().vote(this.named(), first, second === 'yes');
        break;
      case 'SYNC':
        this.table().sync(this.named());
        break;
      case 'PEERS':
        this.table().listPeers(this.named());
        break;
      case 'LEAVE':
        (this.named().place ?? this.table()).leave(this.named());
        break;
      case 'QUIT':
        this.player?.place?.leave(this.player);
        break;
    }
  }

  private setChatPort(port: number): void {
    if (port < 1 || port > 65_535) throw new Refusal('syntax', 'A port goes from 1 to 65535.');
    this.chatPort = port;
    if (this.player) this.player.chatPort = port;
  }

  private takeName(name: string): void {
    if (this.player) throw new Refusal('state', 'You already have a name.');
    this.context.lobby.claim(name);
    clearTimeout(this.namingDeadline);
    // A server on both IP versions sees IPv4 clients in IPv6 form.
    const address = this.peer.address.replace(/^::ffff:(?=\d+\.)/, '');
    this.player = { name, address, chatPort: this.chatPort, place: undefined, tell: this.tell };
    this.context.log(events.named({ name, address }));
  }

  private named(): Player {
    if (!this.player) throw new Refusal('state', 'Send NAME first.');
    return this.player;
  }

  private inLobby(): Player {
    if (this.named().place) throw new Refusal('state', 'Send LEAVE first.');
    return this.named();
  }

  private table(): Table {
    const { place } = this.named();
    if (!(place instanceof Table)) throw new Refusal('state', 'You are not at a table.');
    return place;
  }
}
