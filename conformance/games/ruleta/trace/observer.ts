// ruleta's rules, for `trace`. It asks nothing of the server, so it follows what it can and flags only what is certain.
import { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { GivenDialect } from '../../../../protocol/ruleta/client/dialect.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { exactly, UNKNOWN } from '../../../../protocol/ruleta/model/points.js';
import { startTable } from '../../../../protocol/ruleta/model/table.js';
import type { Panel } from '../../../../protocol/ruleta/panel.js';
import { readReply } from '../../../../protocol/ruleta/reply.js';
import { Vocabulary } from '../../../../protocol/ruleta/vocabulary.js';
import { defineTexts, type Message, type Notice, type Tracing } from '../../../kit/engine.js';
import type { WireEvent } from '../../../kit/wire.js';
import type { ClauseId } from '../clauses.js';
import { Accounts, Login } from './accounts.js';
import { commandReader } from './commands.js';
import { type Exchange, type ExchangeListener, Exchanges } from './exchanges.js';
import { type TracedGame, TracedSolo, TracedTable } from './games.js';
import { Heard } from './heard.js';

/** The players of one table get its panel within this. */
const SEATING_MS = 2000;
const MOST_NAMES = 1000;
const HURRIED_BEFORE_TELLING = 3;

const texts = defineTexts('ruleta.trace', {
  silence: { en: 'No answer has come yet.', es: 'Aún no ha llegado respuesta.' },
  unended: {
    en: 'No answer has come yet, and the message has no line end. Is the server waiting for one?',
    es: 'Aún no ha llegado respuesta, y el mensaje no tiene fin de línea. ¿Lo está esperando el servidor?',
  },
  tooLong: {
    en: 'This message has {length} characters, and the limit is {limit}.',
    es: 'Este mensaje tiene {length} caracteres, y el límite es {limit}.',
  },
  unknown: {
    en: 'The statement has no such command, so what follows from it is not judged. --dialect describes a server’s own.',
    es: 'El enunciado no tiene este comando, así que no se evalúa lo que resulte de él. --dialect describe los propios de un servidor.',
  },
  hurried: {
    en: 'Commands this close to other traffic are hardly judged, since it is not certain what answers them.',
    es: 'Los comandos tan pegados a otro tráfico apenas se evalúan, porque no es seguro qué los responde.',
  },
  guestPlays: {
    en: 'A game started for a client that has not logged in.',
    es: 'Ha empezado una partida para un cliente que no se ha identificado.',
  },
  noGame: { en: 'A letter was played with no game.', es: 'Se ha jugado una letra sin partida.' },
});

class Visitor {
  readonly login = new Login();
  game: TracedGame | undefined;
  mayHaveGame = false;
  isWaiting = false;
  /** It has been shown a table's panel, and the rest of that table has not been seen yet. */
  seat: { panel: Panel; at: number; isFirstGame: boolean } | undefined;
}

class RuletaObserver implements ExchangeListener {
  private readonly visitors = new Map<string, Visitor>();
  private readonly accounts: Accounts;
  private readonly vocabulary: Vocabulary;
  private readonly commandIn: ReturnType<typeof commandReader>;
  private names = 0;
  private hurried = 0;
  private hasToldOfPrefix = false;
  private hasToldOfUnknown = false;

  constructor(
    private readonly figures: Figures,
    private readonly dialect: GivenDialect,
    private readonly notify: (notice: Notice) => void,
  ) {
    this.accounts = new Accounts(figures);
    this.vocabulary = new Vocabulary(dialect.patterns, figures);
    this.commandIn = commandReader(figures, dialect);
  }

  onSilence(events: readonly WireEvent[], isEnded: boolean): void {
    this.notify({ clauses: [], message: isEnded ? texts.silence() : texts.unended(), events });
  }

  /** The server may have been restarted, or may delete the accounts of one who leaves. */
  onGone(client: string): void {
    const game = this.visitors.get(client)?.game;
    if (game) game.isOver = true;
    this.visitors.delete(client);
    this.accounts.forget();
  }

  onExchange({ client, commands, reply: text, events, isCalm }: Exchange): void {
    const visitor = this.visitors.get(client) ?? new Visitor();
    this.visitors.set(client, visitor);
    const [sent = ''] = commands;
    const isTooLong = [...sent].length > this.figures.messageLimit;
    const isInDoubt = commands.length > 1 || Buffer.byteLength(sent) > this.figures.messageLimit - 2;
    const command = isInDoubt ? undefined : this.commandIn(sent);
    if (command?.user && command.user.length > 2 && this.names++ < MOST_NAMES)
      this.vocabulary.addName(command.user);
    if (visitor.game?.isOver) visitor.game = undefined;

    const { vocabulary, dialect } = this;
    const panel = visitor.game?.panel;
    const reply = readReply(text, {
      vocabulary,
      sent,
      panel,
      holes: dialect.hole ? [dialect.hole] : undefined,
    });
    const answer = new Answer(sent, reply, events, 'open', panel);
    const flag = (message: Message, ...clauses: ClauseId[]): void => {
      // A server with no prefixes would have it under every answer.
      if (clauses.includes('reply.prefix') && this.hasToldOfPrefix) return;
      this.hasToldOfPrefix ||= clauses.includes('reply.prefix');
      this.notify({ clauses, message, events });
    };
    const heard = new Heard(command ?? { name: 'unknown' }, answer, isCalm, flag);
    if (isTooLong) flag(texts.tooLong({ length: [...sent].length, limit: this.figures.messageLimit }));
    if (commands.length > 0 && !isCalm && ++this.hurried === HURRIED_BEFORE_TELLING) flag(texts.hurried());
    if (commands.length > 0) visitor.seat = undefined;
    if (command) this.followCommand(client, visitor, heard);
    else if (commands.length > 0) this.followUnknown(client, visitor, heard, isInDoubt);

    visitor.game?.show(reply.panels);
    if (reply.opening?.unmistakable && command?.name !== 'solo')
      this.followOpening(visitor, reply.opening.panel, events.at(-1)?.at ?? 0);
  }

  private followUnknown(client: string, visitor: Visitor, heard: Heard, isInDoubt: boolean): void {
    if (heard.isRefused && !isInDoubt && !heard.answer.panel) {
      visitor.game?.noMove(client);
      return;
    }
    if (heard.isAccepted && !isInDoubt && !this.hasToldOfUnknown) {
      this.hasToldOfUnknown = true;
      heard.flag(texts.unknown());
    }
    this.accounts.forget();
    visitor.login.loseTrack();
    visitor.mayHaveGame = true;
    if (visitor.game) visitor.game.isOver = true;
  }

  private followCommand(client: string, visitor: Visitor, heard: Heard): void {
    const { name } = heard.command;
    const { login, game } = visitor;
    // A panel that is not expected is read as words, and “-err-” may be a part of it.
    const mayHideAPanel = !game && visitor.mayHaveGame && ['consonant', 'vowel', 'solve'].includes(name);
    if (!mayHideAPanel) heard.checkPrefix();
    if (name === 'consonant' || name === 'vowel') {
      if (game) game.letter(heard, client, name);
      else if (
        !visitor.mayHaveGame &&
        heard.isCalm &&
        heard.says('consonant-hit', 'vowel-hit') &&
        !heard.isRefused
      )
        heard.flag(texts.noGame(), login.mayBeIn ? 'solo.no-game' : 'login.required');
    } else if (name === 'solve') game?.solve(heard);
    else if (name === 'quit') this.followUnknown(client, visitor, heard, true);
    else {
      if (heard.isRefused) game?.noMove(client);
      else if (game) game.isOver = true;
      if (name === 'register' || name === 'user' || name === 'password') this.accounts[name](login, heard);
      else this.followRequest(visitor, heard);
    }
  }

  private followRequest(visitor: Visitor, heard: Heard): void {
    const { opening } = heard.answer.reply;
    visitor.mayHaveGame = true;
    if (heard.isRefused && !heard.answer.headline?.cues.has('waiting')) return;
    visitor.isWaiting = heard.command.name === 'group';
    if (visitor.isWaiting) return;
    const isFirstGame = this.beginsFirstGame(visitor);
    if (!opening?.unmistakable) return;
    if (!visitor.login.mayBeIn) heard.flag(texts.guestPlays(), 'login.required');
    // One that opens with letters may have been misread.
    if (!visitor.game && !/[a-z]/i.test(opening.panel.text))
      visitor.game = new TracedSolo(opening.panel, this.figures, isFirstGame);
  }

  private beginsFirstGame({ login: { account } }: Visitor): boolean {
    const isFirst = account?.mayHavePlayed === false;
    // Whoever is not known may be playing under any account.
    if (account) account.mayHavePlayed = true;
    else this.accounts.forget();
    return isFirst;
  }

  /** A table is followed only where all its players come through the trace. */
  private followOpening(visitor: Visitor, panel: Panel, at: number): void {
    if (visitor.game) visitor.game.isOver = true;
    if (!visitor.isWaiting) return;
    visitor.isWaiting = false;
    visitor.seat = { panel, at, isFirstGame: this.beginsFirstGame(visitor) };
    const seated = [...this.visitors].filter(
      ([, { seat }]) => seat?.panel.sameAs(panel) && at - seat.at < SEATING_MS,
    );
    const isAnyLeft = [...this.visitors.values()].some(({ isWaiting }) => isWaiting);
    if (seated.length !== this.figures.tableSize || isAnyLeft) return;
    const names = seated.map(([name]) => name);
    const state = startTable(names, (name) =>
      this.visitors.get(name)?.seat?.isFirstGame ? exactly(0) : UNKNOWN,
    );
    const game = new TracedTable(panel, this.figures, state);
    for (const [, each] of seated) Object.assign(each, { game, seat: undefined });
  }
}

export function tracing(figures: Figures, dialect: GivenDialect = {}): Tracing {
  return (notify) => new Exchanges(dialect.framing ?? {}, new RuletaObserver(figures, dialect, notify));
}
