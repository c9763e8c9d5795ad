// The questions that take a person from connecting to a seat, and from one match to the next.
import { defineTexts, type Message, UserError } from '../../../text/messages.js';
import { NAME, OPTION } from '../limits.js';
import { type Listing, listTables, type Offer, sitAsTold, takeFreeName } from '../lobby-commands.js';
import { type PlayerSession, refusalOf } from '../player-session.js';
import { isNo, isYes, reasonFor } from './commands.js';

const MARK = /^[!-\-/-<>-~]$/;
const MOST_PARAMETERS = 7;

const texts = defineTexts('arbiter.lobby', {
  nickname: { en: 'Your nickname (Enter: {usual})', es: 'Tu apodo (Intro: {usual})' },
  badName: {
    en: 'A name has 1 to 16 letters, digits, _ or -.',
    es: 'Un nombre tiene de 1 a 16 letras, dígitos, _ o -.',
  },
  nameTaken: { en: 'Someone else is called {name}.', es: 'Ya hay alguien que se llama {name}.' },
  symbol: { en: 'Your symbol (Enter: any that is free)', es: 'Tu símbolo (Intro: uno libre)' },
  badSymbol: {
    en: 'A symbol is one ASCII letter, digit or sign, other than . and =',
    es: 'Un símbolo es una letra, un dígito o un signo ASCII, salvo . y =',
  },
  none: { en: 'There are no games yet.', es: 'Todavía no hay partidas.' },
  games: { en: 'Games:', es: 'Partidas:' },
  waiting: {
    en: '  {table}  {name}’s, waiting with {seated} of {players} players  {options}',
    es: '  {table}  de {name}, en espera con {seated} de {players} jugadores  {options}',
  },
  playing: {
    en: '  {table}  {name}’s, in progress with {seated} players  {options}',
    es: '  {table}  de {name}, en curso con {seated} jugadores  {options}',
  },
  choices: {
    en: 'Type a game’s number to join it, "new" to create one, "list" to look again, or Enter to play now.',
    es: 'Escribe el número de una partida para unirte, "nueva" para crear una, "lista" para volver a mirar, o Intro para jugar ya.',
  },
  choice: { en: 'Number, new, list or Enter', es: 'Número, nueva, lista o Intro' },
  size: { en: 'Side of the grid (Enter: {usual})', es: 'Lado del tablero (Intro: {usual})' },
  players: { en: 'Players needed to start (Enter: {usual})', es: 'Jugadores para empezar (Intro: {usual})' },
  clock: {
    en: 'Seconds for each move, or 0 for no limit (Enter: {usual})',
    es: 'Segundos por jugada, o 0 para no poner límite (Intro: {usual})',
  },
  notANumber: { en: 'Type a whole number.', es: 'Escribe un número entero.' },
  ownTable: {
    en: 'This table has its own options, so others join it with --table {table}.',
    es: 'Esta mesa tiene sus propias opciones, así que los demás entran con --table {table}.',
  },
  again: { en: 'Play again? (yes/no)', es: '¿Otra partida? (sí/no)' },
});

export interface Wishes {
  readonly name?: string | undefined;
  /** For someone who gives none. */
  readonly usualName: string;
  /** Words such as `size=6`, for a table of one's own. */
  readonly options?: readonly string[] | undefined;
  readonly table?: number | undefined;
}

export interface Dialogue {
  readonly isInteractive: boolean;
  /** Gives nothing for a bare Enter. */
  ask(question: Message): Promise<string>;
  say(message: Message): void;
  complain(message: Message): void;
}

function described({ table, name, phase, seated, options }: Listing): Message {
  const { players = '?', vote: _, ...rest } = options;
  const words = Object.entries(rest).map((entry) => entry.join('='));
  return texts[phase === 'waiting' ? 'waiting' : 'playing']({
    table,
    name,
    seated,
    players,
    options: words.join(' '),
  });
}

export class Lobby {
  /** It serves for the first match only. */
  private wantedTable: number | undefined;

  constructor(
    private readonly session: PlayerSession,
    private readonly offer: Offer,
    private readonly wishes: Wishes,
    private readonly dialogue: Dialogue,
  ) {
    this.wantedTable = wishes.table;
  }

  async takeName(asksFirst: boolean): Promise<void> {
    const { session, wishes, dialogue } = this;
    const ask = (): Promise<string> => dialogue.ask(texts.nickname({ usual: wishes.usualName }));
    for (let name = wishes.name ?? (asksFirst ? await ask() : ''); name !== ''; name = await ask()) {
      const code = NAME.test(name) ? (await session.ask(`NAME ${name}`)).code : 'syntax';
      if (code === undefined) return;
      const cause = code === 'taken' ? texts.nameTaken({ name }) : texts.badName();
      if (name === wishes.name && !dialogue.isInteractive) throw new UserError(cause);
      dialogue.complain(cause);
    }
    await takeFreeName(session, wishes.usualName);
  }

  /** With no questions. */
  async sitAtOnce(): Promise<void> {
    const { session, offer, wantedTable } = this;
    const { options = [] } = this.wishes;
    this.wantedTable = undefined;
    if (wantedTable !== undefined) return sitAsTold(session, `JOIN ${wantedTable}`);
    if (options.length === 0) return sitAsTold(session, `PLAY ${offer.game}`);
    await sitAsTold(session, ['CREATE', offer.game, ...options].join(' '));
    if (session.state.phase === 'waiting') this.dialogue.say(texts.ownTable({ table: session.state.table }));
  }

  /** By way of a symbol and the list of games. */
  async sitByChoice(): Promise<void> {
    let mark = await this.askSymbol();
    let choice: readonly string[] | undefined;
    for (;;) {
      choice ??= await this.askChoice();
      const [command, subject, ...options] = choice;
      const outcome = await this.session.ask([command, subject, mark, ...options].filter(Boolean).join(' '));
      if (outcome.code === undefined) return;
      this.dialogue.complain(reasonFor(outcome) ?? refusalOf(outcome));
      if (outcome.code === 'taken' && mark !== '') mark = await this.askSymbol();
      else choice = undefined;
    }
  }

  async wantsAnother(): Promise<boolean> {
    for (;;) {
      const answer = await this.dialogue.ask(texts.again());
      if (isYes(answer) || isNo(answer) || !this.dialogue.isInteractive) return isYes(answer);
    }
  }

  private async askSymbol(): Promise<string> {
    for (;;) {
      const mark = await this.dialogue.ask(texts.symbol());
      if (mark === '' || MARK.test(mark)) return mark;
      this.dialogue.complain(texts.badSymbol());
    }
  }

  /** The words of the command to send, but for the symbol. */
  private async askChoice(): Promise<string[]> {
    const { session, dialogue, wantedTable, wishes } = this;
    const { game } = this.offer;
    this.wantedTable = undefined;
    if (wantedTable !== undefined) return ['JOIN', String(wantedTable)];
    for (;;) {
      const tables = await listTables(session, game);
      const heading = tables.length > 0 ? texts.games() : texts.none();
      for (const message of [heading, ...tables.map(described), texts.choices()]) dialogue.say(message);
      const [word = '', ...rest] = (await dialogue.ask(texts.choice())).toLowerCase().split(' ');
      if (/^\d{1,15}$/.test(word) && rest.length === 0) return ['JOIN', word];
      const areOptions = rest.length <= MOST_PARAMETERS && rest.every((each) => OPTION.test(each));
      if (/^(?:n|new|nueva)$/.test(word) && areOptions)
        return ['CREATE', game, ...(rest.length > 0 ? rest : await this.askParameters())];
      if (word !== '') continue;
      if (wishes.options?.length) return ['CREATE', game, ...wishes.options];
      const open = (await listTables(session, game)).find(({ phase }) => phase === 'waiting');
      return open ? ['JOIN', String(open.table)] : ['PLAY', game];
    }
  }

  private async askParameters(): Promise<string[]> {
    const chosen = new Map(this.wishes.options?.map((word) => [word.split('=')[0], word]));
    for (const key of ['size', 'players', 'clock'] as const) {
      const usual = chosen.get(key)?.split('=')[1] ?? this.offer.options[key] ?? '?';
      let answer = await this.dialogue.ask(texts[key]({ usual }));
      while (!/^\d{0,9}$/.test(answer)) {
        this.dialogue.complain(texts.notANumber());
        answer = await this.dialogue.ask(texts[key]({ usual }));
      }
      if (answer !== '') chosen.set(key, `${key}=${answer}`);
    }
    return [...chosen.values()];
  }
}
