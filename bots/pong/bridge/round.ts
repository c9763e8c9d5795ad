import { DEFAULT_PORT, POINTS_TO_WIN, type Settings } from '../../../protocol/pong/figures.js';
import { formatTarget, parseTarget, type Target } from '../../../protocol/target.js';
import { defineTexts, type Message, UserError } from '../../../text/messages.js';
import { Computer } from '../computer.js';
import { Guest } from '../guest.js';
import { layoutOf } from '../layout.js';
import { type Level, SKILLS } from '../levels.js';
import type { Choice, Direction, GameEvent, Pair, Snapshot } from '../page/messages.js';

const MAX_PORT = 65_535;

const texts = defineTexts('pong.round', {
  player: { en: 'Player {number}', es: 'Jugador {number}' },
  you: { en: 'You', es: 'Tú' },
  computer: { en: 'Computer, level {level}', es: 'Ordenador, nivel {level}' },
  guest: { en: 'Guest ({host})', es: 'Invitado ({host})' },
  host: { en: 'Host ({host})', es: 'Anfitrión ({host})' },
  playerWins: { en: 'Player {number} wins', es: 'Gana el jugador {number}' },
  youWin: { en: 'You win', es: 'Has ganado' },
  youLose: { en: 'You lose', es: 'Has perdido' },
  score: { en: '{left} – {right}', es: '{left} – {right}' },
  cutShort: { en: 'The connection was lost', es: 'Se ha perdido la conexión' },
  guestLeft: { en: 'The guest has left.', es: 'El invitado se ha ido.' },
  waiting: { en: 'Waiting for a guest…', es: 'Esperando a un invitado…' },
  joinAt: { en: 'Address to join: {target}', es: 'Dirección para unirse: {target}' },
  onlyHere: { en: 'Only this machine can connect.', es: 'Solo puede conectarse esta máquina.' },
  connecting: { en: 'Connecting to {target}…', es: 'Conectando con {target}…' },
  noAddress: { en: 'Type the host’s address.', es: 'Escribe la dirección del anfitrión.' },
  badPort: {
    en: 'The port must be a number from 1 to 65535, or 0 for any free one.',
    es: 'El puerto debe ser un número de 1 a 65535, o 0 para usar uno libre.',
  },
  portTaken: {
    en: 'Port {port} is in use, or not allowed. Choose another, above 1023.',
    es: 'El puerto {port} está ocupado o no está permitido. Elige otro, mayor que 1023.',
  },
});

interface Players<Answer> {
  see(snapshot: Snapshot): Answer;
  onTick(snapshot: Snapshot): void;
  onEnd(snapshot: Snapshot): void;
}

/** The engine and the host, which this folder may not import. */
export interface Backend {
  readonly settings: Settings;
  playLocally(players: Players<Pair<Direction>> & { isPaused(): boolean }): () => void;
  startHost(
    target: Target,
    seat: (guest: Target) => Players<Direction>,
  ): Promise<{ readonly addresses: readonly Target[]; close(): Promise<void> }>;
}

function scoreLine([left, right]: Pair<number>): Message {
  return texts.score({ left, right });
}

/** One thing chosen from the menu, from its start to its end. */
export class Round {
  isPaused = false;
  private directions: Pair<Direction> = [0, 0];
  private isStopped = false;
  private guest: Guest | undefined;
  private release: () => void = () => {};

  constructor(
    private readonly backend: Backend,
    private readonly listener: (event: GameEvent<Message>) => void,
    private readonly timeoutMs?: number,
  ) {}

  async start(choice: Choice): Promise<void> {
    try {
      if (choice.mode === 'two') this.playHere();
      else if (choice.mode === 'computer') this.playHere(choice.level as Level);
      else if (choice.mode === 'host') await this.host(choice.port.trim(), choice.network);
      else await this.join(choice.address.trim());
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.tell({ is: 'refused', title: error.detail });
    }
  }

  steer(directions: Pair<Direction>): void {
    this.directions = directions;
    this.guest?.steer(this.direction());
  }

  /** Ends the game and frees its port, and tells nothing more. */
  stop(): void {
    this.isStopped = true;
    this.release();
  }

  private tell(event: GameEvent<Message>): void {
    if (!this.isStopped) this.listener(event);
  }

  /** Alone at the keyboard, a person may use either pair of keys. */
  private direction(): Direction {
    return Math.sign(this.directions[0] + this.directions[1]) as Direction;
  }

  private show({ ballX, ballY, paddleY, score, bounce, point }: Snapshot): void {
    this.tell({ is: 'tick', snapshot: { ballX, ballY, paddleY, score, bounce, point } });
  }

  private begin(settings: Settings, left: Message, right: Message): void {
    this.tell({ is: 'begun', layout: layoutOf(settings), lines: [left, right] });
  }

  /** `own` is the person's side, if there is only one person. */
  private finish(score: Pair<number>, own?: 0 | 1): void {
    const winner = score[0] > score[1] ? 0 : 1;
    const alone = winner === own ? texts.youWin() : texts.youLose();
    const title = own === undefined ? texts.playerWins({ number: winner + 1 }) : alone;
    this.tell({ is: 'ended', title, lines: [scoreLine(score)] });
  }

  private cutShort(score: Pair<number>, cause: Message): void {
    this.tell({ is: 'ended', title: texts.cutShort(), lines: [cause, scoreLine(score)] });
  }

  private playHere(level?: Level): void {
    const { settings } = this.backend;
    const computer = level && new Computer(settings, 1, SKILLS[level]);
    if (level) this.begin(settings, texts.you(), texts.computer({ level }));
    else this.begin(settings, texts.player({ number: 1 }), texts.player({ number: 2 }));
    this.release = this.backend.playLocally({
      isPaused: () => this.isPaused,
      see: (snapshot) => (computer ? [this.direction(), computer.see(snapshot)] : this.directions),
      onTick: (snapshot) => this.show(snapshot),
      onEnd: ({ score }) => this.finish(score, computer && 0),
    });
  }

  private async host(port: string, network: boolean): Promise<void> {
    if (!/^\d+$/.test(port) || Number(port) > MAX_PORT) throw new UserError(texts.badPort());
    const onEnd = ({ score }: Snapshot): void => {
      this.release();
      if (score.includes(POINTS_TO_WIN)) this.finish(score, 0);
      else this.cutShort(score, texts.guestLeft());
    };
    const { addresses, close } = await this.backend
      .startHost({ host: network ? '0.0.0.0' : '127.0.0.1', port: Number(port) }, ({ host }) => {
        this.begin(this.backend.settings, texts.you(), texts.guest({ host }));
        return { see: () => this.direction(), onTick: (snapshot) => this.show(snapshot), onEnd };
      })
      .catch((error: unknown) => {
        throw error instanceof UserError ? new UserError(texts.portTaken({ port })) : error;
      });
    this.release = () => void close();
    if (this.isStopped) this.release();
    const lines = addresses.map((address) => texts.joinAt({ target: formatTarget(address) }));
    this.tell({
      is: 'waiting',
      title: texts.waiting(),
      lines: network ? lines : [...lines, texts.onlyHere()],
    });
  }

  private async join(address: string): Promise<void> {
    if (address === '') throw new UserError(texts.noAddress());
    const target = parseTarget(address, DEFAULT_PORT);
    this.tell({ is: 'waiting', title: texts.connecting({ target: formatTarget(target) }), lines: [] });
    const player = {
      begin: (settings: Settings) => this.begin(settings, texts.host({ host: target.host }), texts.you()),
      see: (snapshot: Snapshot) => {
        this.show(snapshot);
        return this.direction();
      },
    };
    const guest = new Guest(target, player, this.timeoutMs);
    this.guest = guest;
    this.release = () => guest.leave();
    const ending = await guest.ending;
    if (ending.how === 'finished') this.finish(ending.score, 1);
    else if (ending.how === 'broken') this.cutShort(ending.score, ending.cause);
    else if ('cause' in ending) throw new UserError(ending.cause);
  }
}
