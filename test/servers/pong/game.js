// The game of the test host, written from docs/pong/protocol.md alone. Each fault is one trait changed.
const WALL = 15;
const SIDE = 50;
const radians = (degrees) => (degrees * Math.PI) / 180;
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** A small, quick court, so that a run is short. */
export const GAME_TRAITS = {
  width: 460,
  height: 300,
  paddleHeight: 70,
  paddleWidth: 12,
  ball: 10,
  ballSpeed: 6.3,
  paddleSpeed: 4.5,
  pause: 20,
  wins: 5,
  ballWall: WALL,
  cap: 55,
  /** Degrees, from the offset in half paddles, the paddle's motion and the angle that the ball came in at. */
  turn: (offset, motion) => 30 * offset + 12 * motion,
  meets: (overlap) => overlap > 0,
  serve: (random) => ({ way: 1, degrees: 16 * random() - 8, share: 1, height: 0.5 }),
  atWall: (ball) => ({ ...ball, vy: -ball.vy }),
  inFlight: (ball) => ball,
  afterHit: (ball) => ball,
  hostMoves: (ballMiddle, paddleMiddle) => Math.trunc(clamp((ballMiddle - paddleMiddle) / 5, -1, 1)),
  stepFor: (way, speed) => Math.sign(way) * speed,
  keepPaddle: (y, top, lowest) => clamp(y, top, lowest),
  award: (scores, winner) => scores.with(winner, scores[winner] + 1),
  exact: (value) => value,
};

export class Game {
  scores = [0, 0];
  flags = 0;
  serves = 0;

  constructor(traits, random) {
    Object.assign(this, { traits, random, wait: traits.pause });
    this.paddles = [0, 1].map(() => (traits.height - traits.paddleHeight) / 2);
    this.centre();
  }

  get isOver() {
    return Math.max(...this.scores) >= this.traits.wins;
  }

  centre() {
    const { width, height, ball } = this.traits;
    this.ball = { x: (width - ball) / 2, y: (height - ball) / 2, vx: 0, vy: 0 };
  }

  /** `way` is the guest's, and positive downwards. */
  tick(way) {
    const t = this.traits;
    if (!t.stickyFlags) this.flags = 0;
    const before = [...this.paddles];
    const hostWay = t.hostMoves(this.ball.y + t.ball / 2, this.paddles[0] + t.paddleHeight / 2);
    if (!(t.holdsPaddles && this.wait > 0)) {
      this.movePaddle(0, hostWay * t.paddleSpeed);
      this.movePaddle(1, t.stepFor(way, t.paddleSpeed));
    }
    if (this.wait === 0) this.fly(this.paddles.map((y, side) => Math.sign(y - before[side])));
    else if (!this.isOver && this.serves < (t.mostServes ?? Infinity) && --this.wait === 0) this.serve();
  }

  movePaddle(side, by) {
    const t = this.traits;
    const keep = side === 0 ? (t.keepHostPaddle ?? GAME_TRAITS.keepPaddle) : t.keepPaddle;
    this.paddles[side] = keep(
      t.exact(this.paddles[side] + by),
      WALL,
      t.height - WALL - t.paddleHeight,
      this.paddles[side],
    );
  }

  serve() {
    const t = this.traits;
    const { way, degrees, share, height } = t.serve(this.random);
    this.centre();
    this.ball.y = WALL + height * (t.height - 2 * WALL - t.ball);
    this.aim(way, degrees, share);
    this.serves++;
  }

  aim(way, degrees, share = 1) {
    const speed = share * this.traits.ballSpeed;
    Object.assign(this.ball, {
      vx: way * speed * Math.cos(radians(degrees)),
      vy: speed * Math.sin(radians(degrees)),
    });
  }

  fly(motions) {
    const t = this.traits;
    const was = this.ball;
    this.ball = t.inFlight({ ...was, x: t.exact(was.x + was.vx), y: t.exact(was.y + was.vy) });
    const [top, lowest] = [t.ballWall, t.height - t.ballWall - t.ball];
    const inside = clamp(this.ball.y, top, lowest);
    if (inside !== this.ball.y) {
      this.ball = t.atWall({
        ...this.ball,
        y: t.bouncesEarly ? was.y : t.clamps ? inside : 2 * inside - this.ball.y,
      });
      this.flags |= 1;
    }

    const side = was.vx > 0 ? 1 : 0;
    const way = Math.sign(was.vx);
    const face = side ? t.width - SIDE - t.paddleWidth - t.ball : SIDE + t.paddleWidth;
    const depth = (this.ball.x - face) * way;
    const isAtPaddle = t.overlapsOnly
      ? depth > 0 && depth < t.paddleWidth + t.ball
      : depth > 0 && (was.x - face) * way <= 0;
    if (isAtPaddle)
      this.meet(side, motions[side], t.clamps ? face : t.overlapsOnly ? this.ball.x : 2 * face - this.ball.x);
    else if (this.ball.x < 0 || this.ball.x > t.width - t.ball) this.score(1 - side);
  }

  meet(side, motion, x) {
    const t = this.traits;
    const { ball } = this;
    const fromCentre = ball.y + t.ball / 2 - this.paddles[side] - t.paddleHeight / 2;
    if (!t.meets((t.paddleHeight + t.ball) / 2 - Math.abs(fromCentre), side, Math.sign(fromCentre))) return;
    const into = (Math.atan2(ball.vy, Math.abs(ball.vx)) * 180) / Math.PI;
    const before = { ...ball };
    this.aim(
      side ? -1 : 1,
      clamp(t.turn(fromCentre / (t.paddleHeight / 2), motion, into, side), -t.cap, t.cap),
    );
    this.ball = t.afterHit({ ...ball, x }, before);
    this.flags |= 1;
  }

  score(winner) {
    const t = this.traits;
    this.scores = t.award(this.scores, winner);
    this.flags |= 2;
    this.wait = t.pause;
    if (!t.restsOutside) this.centre();
    if (t.holdsPaddles) this.paddles = this.paddles.map(() => (t.height - t.paddleHeight) / 2);
  }
}
