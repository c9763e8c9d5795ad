import { LINE_LIMIT } from '../../../protocol/arbiter/figures.js';
import type { Line } from '../../../protocol/arbiter/lines.js';
import { allOf, defineTexts, type Message } from '../../../text/messages.js';
import type { Screen } from '../../console/screen.js';
import { findOffer, legalMoves, type WantedGame } from '../lobby-commands.js';
import type { Opponents } from '../play/opponents.js';
import { type PlayerSession, refusalOf } from '../player-session.js';
import { Conditions } from '../waiting.js';
import { ChatCommands } from './chat-commands.js';
import { type Command, commandIn, isNo, isYes, reasonFor } from './commands.js';
import { type Dialogue, Lobby, type Wishes } from './lobby.js';
import { Narrator } from './narrator.js';
import { Prompter } from './prompter.js';
import type { ConsoleLook } from './table-view.js';
import { Turn } from './turn.js';

const TICK_MS = 250;
const MOST_MOVES_SHOWN = 40;

const texts = defineTexts('arbiter.console', {
  helpSay: { en: '/say TEXT        chat with the table', es: '/di TEXTO           habla con la mesa' },
  helpTell: { en: '/tell NAME TEXT  chat with one player', es: '/dile NOMBRE TEXTO  habla con un jugador' },
  helpBoard: {
    en: '/board           fetch the whole board again',
    es: '/tablero            vuelve a pedir todo el tablero',
  },
  helpMoves: {
    en: '/moves           list your legal moves',
    es: '/jugadas            lista tus jugadas permitidas',
  },
  helpLeave: { en: '/leave           leave the table', es: '/dejar              deja la mesa' },
  helpQuit: { en: '/quit, Ctrl-C    leave the server', es: '/salir, Ctrl-C      sale del servidor' },
  unknown: {
    en: 'There is no such command. /help lists them.',
    es: 'Ese comando no existe. /ayuda los lista.',
  },
  notNow: {
    en: 'It is not your turn. To chat, start with /say.',
    es: 'No es tu turno. Para hablar, empieza con /di.',
  },
  tooLong: { en: 'That is too long for a move.', es: 'Eso es demasiado largo para ser una jugada.' },
  vote: {
    en: 'Let {name} in? Silence is no (yes/no)',
    es: '¿Dejas entrar a {name}? Callar es negarse (sí/no)',
  },
  moves: { en: 'Legal moves: {moves}', es: 'Jugadas permitidas: {moves}' },
});

const HELP = [
  texts.helpSay,
  texts.helpTell,
  texts.helpBoard,
  texts.helpMoves,
  texts.helpLeave,
  texts.helpQuit,
];

export interface ConsoleSetup extends ConsoleLook, Wishes, WantedGame {
  readonly chatPort: number;
  /** Fills the empty seats of any table that the player sits at. */
  readonly opponents?: Opponents | undefined;
}

/** A person, or a script, playing on an arbiter. A script's lines wait until they are asked for. */
export class ArbiterConsole implements Dialogue {
  readonly isInteractive: boolean;
  private readonly conditions = new Conditions();
  private readonly narrator: Narrator;
  private readonly turn: Turn;
  private readonly prompter: Prompter;
  private readonly chat: ChatCommands;
  private asking: { readonly question: Message; answer(text: string): void } | undefined;
  private isOver = false;

  constructor(
    private readonly session: PlayerSession,
    private readonly screen: Screen,
    private readonly setup: ConsoleSetup,
  ) {
    this.isInteractive = screen.isInteractive;
    this.narrator = new Narrator(session.state, screen, { ...setup, isPlayer: true });
    this.turn = new Turn(session.state);
    this.prompter = new Prompter(screen, this.turn);
    this.chat = new ChatCommands(this, (message) =>
      screen.show([this.narrator.tableView.colours.cyan(this.prose(message))]),
    );
    session.listen((line) => this.follow(line));
  }

  /** Rejects with a `Trouble` if the server ends it. */
  async run(): Promise<void> {
    const ticker = setInterval(() => this.refresh(), TICK_MS);
    try {
      await this.chat.open(this.session, this.setup.chatPort);
      const lost = this.session.until(() => false);
      const endings = [lost, this.screen.interrupted ?? lost, this.setup.opponents?.failure ?? lost];
      await Promise.race([this.playMatches(), this.readInput(), ...endings]);
    } finally {
      this.isOver = true;
      clearInterval(ticker);
      this.narrator.stop();
      this.chat.close();
      this.screen.close();
    }
  }

  ask(question: Message): Promise<string> {
    return new Promise((answer) => {
      this.asking = { question, answer };
      this.refresh();
    });
  }

  say(message: Message): void {
    this.screen.show([this.prose(message)]);
  }

  complain(message: Message): void {
    if (!this.isOver) this.screen.notify(this.prose(message));
  }

  private prose(message: Message): string {
    return this.narrator.tableView.prose(message);
  }

  /** As the statements have it: memory ends with its match, and morpion goes back to the choice of symbol. */
  private async playMatches(): Promise<void> {
    const { session, setup } = this;
    const { state } = session;
    const hasPhases = setup.game === 'morpion';
    const lobby = new Lobby(session, await findOffer(session, setup), setup, this);
    await lobby.takeName(hasPhases);
    do {
      await (hasPhases ? lobby.sitByChoice() : lobby.sitAtOnce());
      if (state.phase === 'waiting')
        await setup.opponents?.fill(state.table, (state.options.players ?? 0) - state.players.size);
      await session.until(() => state.phase === 'lobby');
    } while (setup.game !== 'memory' && (hasPhases || (await lobby.wantsAnother())));
  }

  private async readInput(): Promise<void> {
    for await (const typed of this.screen.commands) {
      const line = typed.normalize('NFC').replace(/\s+/g, ' ').trim();
      const command = commandIn(line);
      if (line === '' && !this.isInteractive) continue;
      await this.conditions.until(() => this.isReadyFor(command));
      if (command?.name === 'quit' || this.isOver) return;
      await (command ? this.obey(command) : this.take(line));
      this.refresh();
    }
    // A script sees what came of its last line.
    if (!this.isInteractive)
      await this.conditions.until(() => this.question !== undefined || this.isUnattended);
  }

  /** The table lacks players, who may never come. */
  private get isUnattended(): boolean {
    return this.session.state.phase === 'waiting' && !this.setup.opponents;
  }

  /** In the lobby, the next question is never more than a reply away. */
  private isReadyFor(command: Command | undefined): boolean {
    const { phase } = this.session.state;
    if (this.question) return true;
    if (this.isInteractive) return command !== undefined || phase !== 'lobby';
    if (command?.name === 'say' || command?.name === 'tell') return phase === 'playing';
    return command !== undefined && this.isUnattended;
  }

  private async take(line: string): Promise<void> {
    const { asking, turn } = this;
    if (asking) {
      this.prompter.askAgain();
      this.asking = undefined;
      // A script cannot press Enter, since its blank lines are skipped.
      return asking.answer(line === '.' ? '' : line);
    }
    if (turn.ballot !== undefined && (isYes(line) || isNo(line))) {
      const vote = `VOTE ${turn.ballot} ${isYes(line) ? 'yes' : 'no'}`;
      turn.hasVoted = true;
      return void (await this.request(vote));
    }
    if (line === '') return;
    if (!this.isInteractive) await this.conditions.until(() => turn.isOwn || this.asking !== undefined);
    if (this.asking) return this.take(line);
    // Not before the wait, or the question would be repeated ahead of the complaint.
    this.prompter.askAgain();
    return turn.isOwn ? this.move(line) : this.complain(texts.notNow());
  }

  private async move(text: string): Promise<void> {
    const move = this.narrator.gameView.read(text);
    if (typeof move !== 'string') return this.complain(move);
    if ([...`MOVE ${move}`].length > LINE_LIMIT) return this.complain(texts.tooLong());
    this.turn.hasMoved = true;
    if (!(await this.request(`MOVE ${move}`))) this.turn.hasMoved = false;
  }

  private async obey({ name, rest }: Command): Promise<void> {
    if (name === 'say' || name === 'tell') {
      const sent = this.chat.send(rest, name === 'tell');
      // A person plays on while a line is on its way.
      if (!this.isInteractive) await sent;
    } else if (name === 'board') await this.request('SYNC');
    else if (name === 'leave') await this.request('LEAVE');
    else if (name === 'moves') await (this.turn.isOwn ? this.listMoves() : this.complain(texts.notNow()));
    else if (name === 'help') this.screen.show(HELP.map((text) => this.prose(text())));
    else this.complain(texts.unknown());
  }

  private async request(command: string): Promise<boolean> {
    const outcome = await this.session.ask(command);
    if (outcome.code !== undefined) this.complain(reasonFor(outcome) ?? refusalOf(outcome));
    return outcome.code === undefined;
  }

  private async listMoves(): Promise<void> {
    const all = await legalMoves(this.session);
    const { spell = String } = this.narrator.gameView;
    if (all.length > 0) this.say(texts.moves({ moves: allOf(all.map(spell), MOST_MOVES_SHOWN) }));
  }

  private follow(line: Line): void {
    if (this.isOver) return;
    this.turn.follow(line);
    this.narrator.follow(line);
    // Between a move and the position that follows it, nothing is asked.
    if (line.kind === 'MOVED') this.turn.hasMoved = true;
    if (line.kind === 'TURN') this.prompter.askAgain();
    // A session that is lost ends the run by itself.
    if (line.kind === 'TURN' && this.turn.isOwn && this.narrator.gameView.listsMoves)
      this.listMoves().catch(() => {});
    this.refresh();
  }

  private get question(): Message | undefined {
    const { ballot, isOwn } = this.turn;
    if (this.asking) return this.asking.question;
    if (ballot !== undefined) return texts.vote({ name: ballot });
    return isOwn ? this.narrator.gameView.prompt() : undefined;
  }

  private refresh(): void {
    if (this.isOver) return;
    this.prompter.show(this.question, this.narrator.tableView);
    this.conditions.check();
  }
}
