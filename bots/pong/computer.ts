import type { Settings } from '../../protocol/pong/figures.js';
import { Flight } from './flight.js';
import { layoutOf } from './layout.js';
import type { Skill } from './levels.js';
import type { Direction, Layout, Snapshot } from './page/messages.js';

/** The paddle starts its swing this many ticks before the hit. */
const SWING_TICKS = 3;
/** Shares of the paddle's reach: where the ball is aimed before a swing, and the most that a swing may risk. */
const AIM = 0.4;
const SAFE = 0.7;

/** The computer player. It knows only what a person would see, so it can play either side, on any host. */
export class Computer {
  private readonly layout: Layout;
  private readonly flight: Flight;
  /** The ball's x when it touches the left paddle, and the right one. */
  private readonly faces: readonly [number, number];
  /** The ball is hit if its centre is nearer than this to the paddle's. */
  private readonly reach: number;
  private lastY: number | undefined;
  /** A host does not tell its paddles' speed. */
  private step = 0;
  /** Which way the next return is sent: 1 is down, and 0 is not chosen yet. */
  private swing = 0;

  constructor(
    settings: Settings,
    private readonly side: 0 | 1,
    private readonly skill: Skill,
  ) {
    this.layout = layoutOf(settings);
    const { paddleX, paddleWidth, paddleHeight, ballSize } = this.layout;
    this.flight = new Flight(this.layout);
    this.faces = [paddleX[0] + paddleWidth, paddleX[1] - ballSize];
    this.reach = (paddleHeight + ballSize) / 2;
  }

  /** Call it, or `dodge`, with every tick. */
  see(snapshot: Snapshot): Direction {
    const arrival = this.watch(snapshot);
    if (!arrival || arrival.crossed < this.skill.delay) {
      this.swing = 0;
      return this.towards(this.layout.height / 2, snapshot);
    }
    if (!this.skill.spin) return this.towards(arrival.centre, snapshot);

    this.swing ||= this.centreOf(snapshot, this.side === 0 ? 1 : 0) < arrival.centre ? 1 : -1;
    const afterSwing = this.centreOf(snapshot) + this.swing * this.step * Math.ceil(arrival.ticks);
    if (arrival.ticks <= SWING_TICKS && Math.abs(arrival.centre - afterSwing) < SAFE * this.reach)
      return this.swing > 0 ? -1 : 1;
    return this.towards(arrival.centre - this.swing * AIM * this.reach, snapshot);
  }

  /** Keeps out of the ball's way, to give up a point. */
  dodge(snapshot: Snapshot): Direction {
    const arrival = this.watch(snapshot);
    if (!arrival) return this.towards(this.layout.height / 2, snapshot);
    return arrival.centre > this.layout.height / 2 ? 1 : -1;
  }

  /** Where the ball's centre will reach this paddle, if it is coming. */
  private watch(snapshot: Snapshot): { centre: number; ticks: number; crossed: number } | undefined {
    const y = snapshot.paddleY[this.side];
    this.step = Math.min(Math.max(this.step, Math.abs(y - (this.lastY ?? y))), this.layout.paddleHeight / 2);
    this.lastY = y;
    this.flight.follow(snapshot);

    const coming = this.side === 0 ? -1 : 1;
    const distance = (this.faces[this.side] - snapshot.ballX) * coming;
    if (this.flight.across !== coming || distance < 0) return undefined;
    const { y: ballY, ticks } = this.flight.after(distance);
    const crossed = Math.max(1 - distance / (this.faces[1] - this.faces[0]), 0);
    return { centre: ballY + this.layout.ballSize / 2, ticks, crossed };
  }

  private centreOf({ paddleY }: Snapshot, side = this.side): number {
    return paddleY[side] + this.layout.paddleHeight / 2;
  }

  private towards(centre: number, snapshot: Snapshot): Direction {
    const below = this.centreOf(snapshot) - centre;
    if (Math.abs(below) <= Math.max(this.step / 2, this.reach / 10)) return 0;
    return below > 0 ? 1 : -1;
  }
}
