// The rules of Pong, as a pure function from one tick to the next.
import {
  DEFAULT_BALL_SPEED,
  DEFAULT_PADDLE_SPEED,
  DEFAULT_SETTINGS,
  POINTS_TO_WIN,
  type Settings,
  SIDE_MARGIN,
  WALL_MARGIN,
} from '../../protocol/pong/figures.js';
import { seededRandom } from '../../protocol/random.js';

export const SERVE_TICKS = 60;
/** Angles are in degrees from the horizontal, and positive downwards. */
export const STEEPEST = 60;
const TURN_AT_THE_TIP = 50;
const SPIN = 12;
const SERVE_ANGLES = { least: 5, most: 30 };

/** 1 is up, towards y = 0. */
export type Direction = -1 | 0 | 1;
/** The left player, who is the host, is 0. */
export type Side = 0 | 1;
export type Pair<Value> = readonly [Value, Value];

export interface Rules extends Settings {
  readonly ballSpeed: number;
  readonly paddleSpeed: number;
}

export const DEFAULT_RULES: Rules = {
  ...DEFAULT_SETTINGS,
  ballSpeed: DEFAULT_BALL_SPEED,
  paddleSpeed: DEFAULT_PADDLE_SPEED,
};

/** By its top left corner. */
export interface Ball {
  readonly ballX: number;
  readonly ballY: number;
  readonly speedX: number;
  readonly speedY: number;
}

export interface Game extends Ball {
  readonly paddleY: Pair<number>;
  readonly score: Pair<number>;
  /** What happened in this tick. */
  readonly bounce: boolean;
  readonly point: boolean;
  /** Ticks until the serve, or 0 while the ball is in play. */
  readonly rest: number;
  readonly receiver: Side;
  readonly seed: number;
}

function atCentre({ width, height, ballSize }: Rules): Ball {
  return { ballX: (width - ballSize) / 2, ballY: (height - ballSize) / 2, speedX: 0, speedY: 0 };
}

export function newGame(rules: Rules, seed: number): Game {
  const middle = (rules.height - rules.paddleHeight) / 2;
  return {
    ...atCentre(rules),
    paddleY: [middle, middle],
    score: [0, 0],
    bounce: false,
    point: false,
    rest: SERVE_TICKS,
    receiver: 1,
    seed,
  };
}

export function isOver({ score }: Game): boolean {
  return Math.max(...score) >= POINTS_TO_WIN;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function heading(rules: Rules, towards: Side, degrees: number): Pick<Ball, 'speedX' | 'speedY'> {
  const angle = (clamp(degrees, -STEEPEST, STEEPEST) * Math.PI) / 180;
  return {
    speedX: (towards === 0 ? -1 : 1) * rules.ballSpeed * Math.cos(angle),
    speedY: rules.ballSpeed * Math.sin(angle),
  };
}

function serve(rules: Rules, { seed, score, receiver }: Game): Ball {
  const random = seededRandom(seed * 2 * POINTS_TO_WIN + score[0] + score[1]);
  const degrees = SERVE_ANGLES.least + random(SERVE_ANGLES.most - SERVE_ANGLES.least + 1);
  return { ...atCentre(rules), ...heading(rules, receiver, random(2) === 0 ? degrees : -degrees) };
}

/** Flies for a part of a tick, with only the walls in the way. */
function glide(rules: Rules, ball: Ball, time: number): { ball: Ball; bounce: boolean } {
  const lowest = rules.height - WALL_MARGIN - rules.ballSize;
  let [ballY, speedY, bounce] = [ball.ballY + ball.speedY * time, ball.speedY, false];
  while (ballY < WALL_MARGIN || ballY > lowest) {
    ballY = 2 * (ballY < WALL_MARGIN ? WALL_MARGIN : lowest) - ballY;
    speedY = -speedY;
    bounce = true;
  }
  return { ball: { ballX: ball.ballX + ball.speedX * time, ballY, speedX: ball.speedX, speedY }, bounce };
}

/**
 * A paddle is looked at only at the instant when the ball leaves the field for its band, so no speed can
 * carry the ball through one, and a ball that was missed goes on to the dead zone.
 */
export function fly(
  rules: Rules,
  game: Ball & Pick<Game, 'paddleY'>,
  paddleY: Pair<number>,
): { ball: Ball; bounce: boolean } {
  const { width, paddleWidth, paddleHeight, ballSize } = rules;
  const side = game.speedX < 0 ? 0 : 1;
  const face = side === 0 ? SIDE_MARGIN + paddleWidth : width - SIDE_MARGIN - paddleWidth - ballSize;
  const time = (face - game.ballX) / game.speedX;
  const free = glide(rules, game, 1);
  const crosses =
    side === 0 ? game.ballX > face && free.ball.ballX <= face : game.ballX < face && free.ball.ballX >= face;
  if (!crosses) return free;

  const { ballY } = glide(rules, game, time).ball;
  const fromCentre = ballY + ballSize / 2 - (paddleY[side] + paddleHeight / 2);
  const offset = fromCentre / ((paddleHeight + ballSize) / 2);
  if (Math.abs(offset) >= 1) return free;

  const degrees = offset * TURN_AT_THE_TIP + Math.sign(paddleY[side] - game.paddleY[side]) * SPIN;
  const returned = { ballX: face, ballY, ...heading(rules, side === 0 ? 1 : 0, degrees) };
  return { ball: glide(rules, returned, Math.max(1 - time, 0)).ball, bounce: true };
}

export function movePaddle(rules: Rules, y: number, direction: Direction): number {
  return clamp(
    y - direction * rules.paddleSpeed,
    WALL_MARGIN,
    rules.height - WALL_MARGIN - rules.paddleHeight,
  );
}

export function tick(rules: Rules, game: Game, directions: Pair<Direction>): Game {
  const moved = (side: Side): number => movePaddle(rules, game.paddleY[side], directions[side]);
  const paddleY = [moved(0), moved(1)] as const;
  if (isOver(game)) return { ...game, paddleY, bounce: false, point: false };
  if (game.rest > 0) {
    const ball = game.rest === 1 ? serve(rules, game) : atCentre(rules);
    return { ...game, ...ball, paddleY, bounce: false, point: false, rest: game.rest - 1 };
  }

  const { ball, bounce } = fly(rules, game, paddleY);
  const { ballY, speedX, speedY } = ball;
  const { score, receiver, seed } = game;
  const farEnd = rules.width - rules.ballSize;
  const ballX = clamp(ball.ballX, 0, farEnd);
  // Written out: spreading objects here makes a tick several times slower.
  const next = {
    ballX,
    ballY,
    speedX,
    speedY,
    paddleY,
    score,
    bounce,
    point: false,
    rest: 0,
    receiver,
    seed,
  };
  if (ballX > 0 && ballX < farEnd) return next;

  const loser = ballX === 0 ? 0 : 1;
  return {
    ...next,
    point: true,
    score: [score[0] + loser, score[1] + 1 - loser],
    rest: SERVE_TICKS,
    receiver: loser,
  };
}
