import type { Line } from '../../../protocol/arbiter/lines.js';
import type { TableState } from '../../../protocol/arbiter/table-state.js';
import { allOf, defineTexts, type Message } from '../../../text/messages.js';
import type { Screen } from '../../console/screen.js';
import { gameViewOf } from './games/index.js';
import { type ConsoleLook, type GameView, TableView } from './table-view.js';

const GLIMPSE_MS = 1800;

const texts = defineTexts('arbiter.narrator', {
  seated: {
    en: 'You are Player {number} (id {seat}) at table {table}.',
    es: 'Eres el Jugador {number} (id {seat}) de la mesa {table}.',
  },
  arrives: { en: '{name} is Player {number}.', es: '{name} es el Jugador {number}.' },
  waiting: {
    en: 'Waiting for other players… Missing: {missing}.',
    es: 'Esperando a otros jugadores… Faltan: {missing}.',
  },
  start: { en: 'You are playing. {howToPlay}', es: 'A jugar. {howToPlay}' },
  clock: {
    en: 'You have {seconds} s for each move. Whoever takes longer is out.',
    es: 'Tienes {seconds} s para cada jugada. Quien tarde más queda fuera.',
  },
  left: { en: '{name} has left.', es: '{name} se ha ido.' },
  ownLeft: { en: 'You have left the table.', es: 'Has dejado la mesa.' },
  late: { en: '{name} ran out of time.', es: 'A {name} se le ha acabado el tiempo.' },
  ownLate: { en: 'You ran out of time, and are out.', es: 'Se te ha acabado el tiempo, y quedas fuera.' },
  asking: {
    en: 'The players at table {table} are voting on you…',
    es: 'Los jugadores de la mesa {table} están votando si entras…',
  },
  ballot: { en: '{name} asks to join, as {mark}.', es: '{name} pide entrar, con {mark}.' },
  refused: { en: '{name} was not let in.', es: 'No se ha admitido a {name}.' },
  win: { en: '{names} wins.', es: 'Gana {names}.' },
  ownWin: { en: 'You win, {names}!', es: '¡Has ganado, {names}!' },
  tie: { en: 'It is a draw between {names}.', es: 'Empate entre {names}.' },
  forfeit: { en: 'The match cannot go on. {result}', es: 'La partida no puede seguir. {result}' },
  aborted: { en: 'The server has cancelled the match.', es: 'El servidor ha cancelado la partida.' },
});

export type Display = Pick<Screen, 'isInteractive' | 'show' | 'pin'>;

interface NarratorSetup extends ConsoleLook {
  /** A built-in game or a module's path. */
  readonly game: string;
  readonly isPlayer: boolean;
}

/** Shows what happens at one client's table. */
export class Narrator {
  tableView: TableView;
  gameView: GameView;
  private table: number | undefined;
  private glimpseTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly state: TableState,
    private readonly display: Display,
    private readonly setup: NarratorSetup,
  ) {
    this.tableView = new TableView(state, setup, setup.isPlayer);
    this.gameView = gameViewOf(setup.game, this.tableView);
  }

  follow(line: Line): void {
    const { tableView, gameView } = this;
    switch (line.kind) {
      case 'SEATED':
        if (line.table !== this.table) this.sit(line);
        break;
      case 'PLAYER':
        if (this.state.roster.get(line.seat) === line && !tableView.isOwn(line.seat))
          this.say(texts.arrives({ name: line.name, number: line.seat + 1 }));
        break;
      case 'WAITING':
        this.say(texts.waiting({ missing: line.missing }));
        break;
      case 'START':
        if (!tableView.isPlayer) break;
        this.say(texts.start({ howToPlay: gameView.howToPlay }));
        if (this.state.options.clock) this.say(texts.clock({ seconds: this.state.options.clock }));
        break;
      case 'MOVED':
      case 'EVENT':
        this.say(gameView.narrate(line));
        break;
      case 'TURN':
        this.drawTurn();
        break;
      case 'END':
        this.rise();
        this.display.show([...gameView.draw(), tableView.colours.bold(tableView.tell(this.resultOf(line)))]);
        break;
      case 'LEFT':
        this.seeOff(line);
        break;
      case 'ASKING':
        this.say(texts.asking({ table: line.table }));
        break;
      case 'BALLOT':
        this.say(texts.ballot({ name: line.name, mark: line.mark }));
        break;
      case 'REFUSED':
        this.say(texts.refused({ name: line.name }));
        break;
    }
  }

  stop(): void {
    clearTimeout(this.glimpseTimer);
  }

  private say(message: Message | undefined): void {
    if (message) this.display.show([this.tableView.prose(message)]);
  }

  private sit({ table, seat }: Line & { kind: 'SEATED' }): void {
    this.table = table;
    this.tableView = new TableView(this.state, this.setup, this.setup.isPlayer);
    this.gameView = gameViewOf(this.setup.game, this.tableView);
    if (this.tableView.isPlayer) this.say(texts.seated({ table, seat, number: seat + 1 }));
  }

  private rise(): void {
    this.stop();
    this.table = undefined;
    this.display.pin([]);
  }

  private drawTurn(): void {
    const { display, gameView } = this;
    const glimpse = gameView.glimpse?.();
    this.stop();
    if (glimpse) display.pin(glimpse);
    if (!glimpse || !display.isInteractive) display.pin(gameView.draw());
    else this.glimpseTimer = setTimeout(() => display.pin(gameView.draw()), GLIMPSE_MS);
  }

  private seeOff({ seat, why }: Line & { kind: 'LEFT' }): void {
    const { tableView, state } = this;
    const [left, late] = tableView.isOwn(seat) ? [texts.ownLeft, texts.ownLate] : [texts.left, texts.late];
    this.say((why === 'clock' ? late : left)({ name: tableView.nameOf(seat) }));
    if (seat === state.seat) this.rise();
  }

  private resultOf({ how, seats }: Line & { kind: 'END' }): Message {
    const { tableView, gameView } = this;
    const [first, second] = seats;
    if (first === undefined) return texts.aborted();
    const titles = seats.map((seat) => gameView.title?.(seat) ?? tableView.nameOf(seat));
    const names = allOf(titles);
    const winner = tableView.isOwn(first) ? texts.ownWin : texts.win;
    const result = (second === undefined ? winner : texts.tie)({ names });
    return how === 'forfeit' ? texts.forfeit({ result }) : result;
  }
}
