import type { Layout, Snapshot } from './page/messages.js';

/** Reflects a height at the two ends of a range, as often as it takes to bring it inside. */
function fold(y: number, least: number, most: number): number {
  const span = most - least;
  const within = Math.abs(y - least) % (2 * span);
  return least + (within > span ? 2 * span - within : within);
}

/** The ball's line, worked out from where it has been seen. Positions from a host are rounded, so every step counts. */
export class Flight {
  /** 1 towards the right, −1 towards the left, 0 at rest. */
  across = 0;
  private down = 0;
  private run = 0;
  private rise = 0;
  private steps = 0;
  private last: Snapshot | undefined;

  constructor(private readonly layout: Layout) {}

  follow(snapshot: Snapshot): void {
    const { ballX, ballY } = this.last ?? snapshot;
    const [dx, dy] = [snapshot.ballX - ballX, snapshot.ballY - ballY];
    this.last = snapshot;
    if (snapshot.bounce) {
      // A step with a bounce in it is bent, and says nothing of the slope.
      this.down = snapshot.ballY + this.layout.ballSize / 2 < this.layout.height / 2 ? 1 : -1;
      return;
    }
    const isPutBack = snapshot.point || Math.abs(dx) > this.layout.width / 3;
    if (isPutBack || (dx === 0 && dy === 0)) {
      this.restart(0);
      return;
    }
    if (dx !== 0 && Math.sign(dx) !== this.across) this.restart(Math.sign(dx));
    this.run += Math.abs(dx);
    this.rise += Math.abs(dy);
    this.steps++;
    this.down = Math.sign(dy) || this.down;
  }

  /** The ball's y once it has gone this far across, and the ticks until then. */
  after(distance: number): { y: number; ticks: number } {
    const { top, bottom, ballSize } = this.layout;
    const straight = (this.last?.ballY ?? top) + (this.down * distance * this.rise) / this.run;
    return { y: fold(straight, top, bottom - ballSize), ticks: (distance * this.steps) / this.run };
  }

  private restart(across: number): void {
    this.across = across;
    [this.down, this.run, this.rise, this.steps] = [0, 0, 0, 0];
  }
}
