import { setTimeout as sleep } from 'node:timers/promises';
import { LOSS_NOTICED_MS, type Settings, TICKS_PER_SECOND } from '../../protocol/pong/figures.js';
import type { Target } from '../../protocol/target.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { Computer } from './computer.js';
import { type Ending, Guest, type GuestPlayer } from './guest.js';
import { type Level, SKILLS } from './levels.js';
import type { Direction, Pair, Snapshot } from './page/messages.js';

const RETRY_MS = 200;

/** Two good players never miss, and a faulty host may never serve or score. */
interface Patience {
  /** The length of a rally, in ticks, after which the bot lets the ball go. */
  readonly rallyTicks: number;
  /** The bot leaves after this long with the ball at rest, or with no point. */
  readonly restMs: number;
  readonly pointMs: number;
}

const USUAL_PATIENCE: Patience = { rallyTicks: 60 * TICKS_PER_SECOND, restMs: 30_000, pointMs: 300_000 };

const texts = defineTexts('pong.bot', {
  noServe: {
    en: 'The ball has not moved across the court for {seconds} s.',
    es: 'La pelota lleva {seconds} s sin avanzar por el campo.',
  },
  noPoint: { en: 'Nobody has scored for {seconds} s.', es: 'Nadie ha marcado en {seconds} s.' },
});

export interface Point {
  readonly score: Pair<number>;
  /** Whether the bot gave it away to end a rally. */
  readonly conceded: boolean;
}

export type BotGame = Ending & {
  readonly settings: Settings | null;
  readonly ticks: number;
  readonly returns: number;
  readonly points: readonly Point[];
};

interface BotPlan {
  readonly games: number;
  readonly level: Level;
  readonly timeoutMs?: number | undefined;
  readonly patience?: Patience;
  readonly signal?: AbortSignal;
  onPoint?(point: Point): void;
  onGame?(game: BotGame, number: number): void;
}

/** The computer as the guest of one game. */
class Bot implements GuestPlayer {
  private readonly guest: Guest;
  private readonly points: Point[] = [];
  private computer: Computer | undefined;
  private settings: Settings | null = null;
  private last: Snapshot | undefined;
  private isComing = false;
  private ticks = 0;
  private returns = 0;
  private rallyTicks = 0;
  private movedAt = 0;
  private scoredAt = 0;
  private stuck: Message | undefined;

  constructor(
    target: Target,
    private readonly plan: BotPlan,
    private readonly patience = plan.patience ?? USUAL_PATIENCE,
  ) {
    this.guest = new Guest(target, this, plan.timeoutMs);
  }

  async play(): Promise<BotGame> {
    const leave = (): void => this.guest.leave();
    this.plan.signal?.addEventListener('abort', leave);
    const ending = await this.guest.ending;
    this.plan.signal?.removeEventListener('abort', leave);
    const { settings, ticks, returns, points, stuck } = this;
    const facts = { score: ending.score, settings, ticks, returns, points };
    return stuck ? { how: 'broken', cause: stuck, ...facts } : { ...ending, ...facts };
  }

  begin(settings: Settings): void {
    this.settings = settings;
    this.computer = new Computer(settings, 1, SKILLS[this.plan.level]);
    this.movedAt = this.scoredAt = performance.now();
  }

  see(snapshot: Snapshot): Direction {
    const isConceding = this.rallyTicks++ >= this.patience.rallyTicks;
    this.count(snapshot, isConceding);
    const { restMs, pointMs } = this.patience;
    if (performance.now() - this.movedAt > restMs) this.stuck = texts.noServe({ seconds: restMs / 1000 });
    else if (performance.now() - this.scoredAt > pointMs)
      this.stuck = texts.noPoint({ seconds: pointMs / 1000 });
    if (this.stuck) this.guest.leave();
    return this.computer?.[isConceding ? 'dodge' : 'see'](snapshot) ?? 0;
  }

  private count(snapshot: Snapshot, isConceding: boolean): void {
    const last = this.last ?? snapshot;
    const across = snapshot.ballX - last.ballX;
    this.last = snapshot;
    this.ticks++;
    if (across !== 0) {
      this.movedAt = performance.now();
      if (this.isComing && across < 0 && (snapshot.bounce || last.bounce) && !last.point) this.returns++;
      this.isComing = across > 0;
    }
    // Against the highest score yet, so that one that goes up and down cannot keep the bot for ever.
    const [hostBefore, guestBefore] = this.points.at(-1)?.score ?? [0, 0];
    const [host, guest] = snapshot.score;
    if (host + guest <= hostBefore + guestBefore) return;
    const point = { score: snapshot.score, conceded: isConceding && host > hostBefore };
    this.points.push(point);
    this.rallyTicks = 0;
    this.scoredAt = performance.now();
    this.plan.onPoint?.(point);
  }
}

/** A host may take a while to notice that the last game's guest has gone. */
async function playWhenFree(target: Target, plan: BotPlan, waitMs: number): Promise<BotGame> {
  const deadline = performance.now() + waitMs;
  for (;;) {
    const game = await new Bot(target, plan).play();
    if (game.settings || game.how === 'left' || performance.now() >= deadline) return game;
    await sleep(RETRY_MS);
    if (plan.signal?.aborted) return game;
  }
}

/** Plays game after game, and stops at the first that is not finished. */
export async function playAsGuest(target: Target, plan: BotPlan): Promise<BotGame[]> {
  const games: BotGame[] = [];
  while (games.length < plan.games && !plan.signal?.aborted) {
    const game = await playWhenFree(target, plan, games.length === 0 ? 0 : LOSS_NOTICED_MS + RETRY_MS);
    games.push(game);
    plan.onGame?.(game, games.length);
    if (game.how !== 'finished') break;
  }
  return games;
}
