import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_PORT, POINTS_TO_WIN, SEEDS, type Settings } from '../../../protocol/pong/figures.js';
import {
  COURT,
  type Course,
  GRID,
  hitsIn,
  type LevelsEngine,
  type Run,
} from '../../../protocol/pong/rules.js';
import { formatTarget, parseTarget, type Target } from '../../../protocol/target.js';
import { defineTexts, type Message, UserError } from '../../../text/messages.js';
import { Computer } from '../computer.js';
import type { PlayerFiles } from '../files/player-files.js';
import { resumeSave } from '../files/save-file.js';
import { type Ending, Guest } from '../guest.js';
import { layoutOf } from '../layout.js';
import { type Level, SKILLS } from '../levels.js';
import type { Choice, Direction, GameEvent, Pair, Snapshot } from '../page/messages.js';

const MAX_PORT = 65_535;
/** A guest that wants a rematch knocks for two minutes. */
const KNOCKS = 240;
const KNOCK_MS = 500;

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
  eitherSide: {
    en: 'The other player may have left, or the network may have failed at either end.',
    es: 'Puede que el otro jugador se haya ido, o que haya fallado la red en cualquiera de los dos lados.',
  },
  rematch: {
    en: 'Waiting for the host to play again…',
    es: 'Esperando a que el anfitrión quiera jugar otra vez…',
  },
  campaign: { en: 'Level', es: 'Nivel' },
  random: { en: 'Seed {seed}, difficulty {difficulty}', es: 'Semilla {seed}, dificultad {difficulty}' },
  own: { en: 'Your level', es: 'Tu nivel' },
  lives: { en: 'Lives', es: 'Vidas' },
  cleared: {
    en: '{count|Level cleared|All # levels cleared}',
    es: '{count|Nivel superado|Has superado los # niveles}',
  },
  gameOver: { en: 'Game over', es: 'Fin de la partida' },
  reached: { en: 'Level {level} of {levels}', es: 'Nivel {level} de {levels}' },
  points: { en: '{points} points', es: '{points} puntos' },
  noBricks: {
    en: 'Draw at least one brick that can break.',
    es: 'Dibuja al menos un ladrillo que se pueda romper.',
  },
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
  readonly levels: LevelsEngine;
  startClock(onTick: () => void): () => void;
  playLocally(players: Players<Pair<Direction>> & { isPaused(): boolean }): () => void;
  startHost(
    target: Target,
    seat: (guest: Target) => Players<Direction>,
  ): Promise<{ readonly addresses: readonly Target[]; close(): Promise<void> }>;
}

function scoreLine([left, right]: Pair<number>): Message {
  return texts.score({ left, right });
}

export function courseName(course: Course): Message {
  return course.kind === 'random' ? texts.random(course) : texts[course.kind]();
}

/** One thing chosen from the menu, from its start to its end. */
export class Round {
  isPaused = false;
  /** It outlives its game, whose score may yet be sent. */
  run: Run | undefined;
  private directions: Pair<Direction> = [0, 0];
  private isStopped = false;
  private guest: Guest | undefined;
  private release: () => void = () => {};

  constructor(
    private readonly backend: Backend,
    private readonly files: PlayerFiles,
    private readonly listener: (event: GameEvent<Message>) => void,
    private readonly timeoutMs?: number,
  ) {}

  async start(choice: Choice): Promise<void> {
    try {
      if (choice.mode === 'two') this.playHere();
      else if (choice.mode === 'computer') this.playHere(choice.level as Level);
      else if (choice.mode === 'host') await this.host(choice.port.trim(), choice.network);
      else if (choice.mode === 'join') await this.join(choice.address.trim(), choice.isRematch);
      else if (choice.mode === 'levels') this.startLevels(choice.course);
      else await this.resume(choice.name);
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

  private show({ ballX, ballY, paddleY, score, bounce, point, board }: Snapshot): void {
    this.tell({ is: 'tick', snapshot: { ballX, ballY, paddleY, score, bounce, point, board } });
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

  private startLevels(course: Course): void {
    if (course.kind === 'own' && hitsIn(course.wall.bricks) === 0) throw new UserError(texts.noBricks());
    this.playLevels(this.backend.levels.start(course, randomInt(SEEDS)));
  }

  private async resume(name: string): Promise<void> {
    const run = await resumeSave(await this.files.find('saves', name), this.backend.levels);
    this.isPaused = true;
    if (!this.isStopped) this.playLevels(run);
  }

  private playLevels(run: Run): void {
    const { course } = run.replay;
    this.run = run;
    this.tell({
      is: 'begun',
      layout: { ...layoutOf(COURT), grid: GRID },
      lines: [courseName(course), texts.lives()],
      course,
    });
    this.show(run.game);
    this.release = this.backend.startClock(() => {
      if (this.isPaused) return;
      run.step(this.direction());
      this.show(run.game);
      const {
        outcome,
        board: { level, levels, points },
      } = run.game;
      if (!outcome) return;
      this.release();
      const isCleared = outcome === 'cleared';
      const title = isCleared ? texts.cleared({ count: levels }) : texts.gameOver();
      const where = levels > 1 ? texts.reached({ level, levels }) : courseName(course);
      this.tell({ is: 'ended', title, lines: [where, texts.points({ points })], isCleared });
    });
  }

  private async host(port: string, network: boolean): Promise<void> {
    if (!/^\d+$/.test(port) || Number(port) > MAX_PORT) throw new UserError(texts.badPort());
    const onEnd = ({ score }: Snapshot): void => {
      this.release();
      if (score.includes(POINTS_TO_WIN)) this.finish(score, 0);
      else this.cutShort(score, texts.eitherSide());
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
      port: addresses[0]?.port,
    });
  }

  private async join(address: string, isRematch: boolean): Promise<void> {
    if (address === '') throw new UserError(texts.noAddress());
    const target = parseTarget(address, DEFAULT_PORT);
    const title = isRematch ? texts.rematch() : texts.connecting({ target: formatTarget(target) });
    this.tell({ is: 'waiting', title, lines: [] });
    let ending = await this.visit(target);
    // The host listens again only once its own player has asked for the rematch.
    for (
      let knock = 0;
      isRematch && knock < KNOCKS && ['unreachable', 'refused'].includes(ending.how);
      knock++
    ) {
      await sleep(KNOCK_MS);
      if (this.isStopped) return;
      ending = await this.visit(target);
    }
    if (ending.how === 'finished') this.finish(ending.score, 1);
    else if (ending.how === 'broken') this.cutShort(ending.score, ending.cause);
    else if ('cause' in ending) throw new UserError(ending.cause);
  }

  private visit(target: Target): Promise<Ending> {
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
    return guest.ending;
  }
}
