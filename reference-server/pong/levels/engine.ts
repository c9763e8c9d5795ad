// The levels game: Pong's left paddle, walls and ball, with bricks where the other player would be.
// Saves and scores are replays, so any change to what a tick does needs a new version of both formats.
import { SIDE_MARGIN, WALL_MARGIN } from '../../../protocol/pong/figures.js';
import { COURT, GRID, type LevelsGame, MOST_TICKS, type Wall } from '../../../protocol/pong/rules.js';
import { seededRandom } from '../../../protocol/random.js';
import { type Ball, type Direction, fly, heading, movePaddle, type Rules, SERVE_TICKS } from '../engine.js';

const FIRST_LIVES = 3;
const MOST_LIVES = 5;
const PADDLE_SPEED = 7;
const SERVE_DEGREES = 30;
/** Ticks with no brick hit after which the ball is charged: it passes through steel, and a return aims it at a brick. */
export const CHARGE_TICKS = 600;
const POINTS = { hit: 10, longestStreak: 10, life: 200 };
/** Far enough that the ball never meets it. */
const NO_PADDLE = -1e6;
const FACE = SIDE_MARGIN + COURT.paddleWidth;
const SIZE = COURT.ballSize;

type Mutable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

export interface State extends LevelsGame, Ball {
  readonly rules: Rules;
  readonly rest: number;
  /** Ticks in play since a brick was hit. */
  readonly idle: number;
  /** Hits since the ball left the paddle. */
  readonly streak: number;
}

/** Sines differ in their last digit from one machine to another. What is left after this does not. */
const exact = (value: number): number => Math.round(value * 256) / 256;

function rulesOf({ speed }: Wall): Rules {
  return { ...COURT, paddleSpeed: PADDLE_SPEED, ballSpeed: 5 + speed / 2 };
}

function onPaddle(paddleY: number): Ball {
  return { ballX: FACE, ballY: paddleY + (COURT.paddleHeight - SIZE) / 2, speedX: 0, speedY: 0 };
}

export function newLevels(walls: readonly [Wall, ...Wall[]]): State {
  const [{ bricks }] = walls;
  const middle = (COURT.height - COURT.paddleHeight) / 2;
  return {
    ...onPaddle(middle),
    paddleY: [middle, NO_PADDLE],
    score: [0, 0],
    bounce: false,
    point: false,
    board: {
      bricks,
      level: 1,
      levels: walls.length,
      lives: FIRST_LIVES,
      points: 0,
      isCharged: false,
      hit: false,
    },
    ticks: 0,
    outcome: undefined,
    rules: rulesOf(walls[0]),
    rest: 2 * SERVE_TICKS,
    idle: 0,
    streak: 0,
  };
}

/** The columns or rows under a ball that starts at `from`, first and last. */
function span(from: number, size: number): [number, number] {
  return [Math.floor(from / size), Math.ceil((from + SIZE) / size) - 1];
}

function cellsUnder(x: number, y: number): number[] {
  const [left, right] = span(x - GRID.left, GRID.width);
  const [top, bottom] = span(y - WALL_MARGIN, GRID.height);
  const cells = [];
  for (let column = Math.max(left, 0); column <= Math.min(right, GRID.columns - 1); column++)
    for (let row = top; row <= bottom; row++) cells.push(row * GRID.columns + column);
  return cells;
}

/** Moves the ball across, then up or down, and stops it at the first bricks that each move meets. Gives those bricks. */
function collide(from: State, ball: Mutable<Ball>): number[] {
  const { bricks, isCharged } = from.board;
  // Only cells that it enters count, so a ball that loses its charge inside steel can leave.
  const met = (before: number[], after: number[]): number[] =>
    after.filter(
      (cell) => !before.includes(cell) && bricks[cell] !== '.' && !(isCharged && bricks[cell] === 'X'),
    );
  const touching = (at: number, step: number, origin: number, size: number): number => {
    const [first, last] = span(at - origin, size);
    return origin + (step > 0 ? last * size - SIZE : (first + 1) * size);
  };

  const across = met(cellsUnder(from.ballX, from.ballY), cellsUnder(ball.ballX, from.ballY));
  if (across.length > 0) {
    ball.ballX = touching(ball.ballX, ball.speedX, GRID.left, GRID.width);
    ball.speedX = -ball.speedX;
  }
  const along = met(cellsUnder(ball.ballX, from.ballY), cellsUnder(ball.ballX, ball.ballY));
  if (along.length > 0) {
    ball.ballY = touching(ball.ballY, ball.speedY, WALL_MARGIN, GRID.height);
    ball.speedY = -ball.speedY;
  }
  return [...across, ...along];
}

/** Straight at the nearest brick that can break. */
function aimed({ board, rules }: State, { ballX, ballY }: Ball): Pick<Ball, 'speedX' | 'speedY'> {
  const ways = [...board.bricks.matchAll(/\d/g)].map(({ index }) => {
    const x = GRID.left + ((index % GRID.columns) + 0.5) * GRID.width - ballX - SIZE / 2;
    const y = WALL_MARGIN + (Math.floor(index / GRID.columns) + 0.5) * GRID.height - ballY - SIZE / 2;
    return { x, y, length: Math.sqrt(x * x + y * y) };
  });
  const { x, y, length } = ways.reduce((best, way) => (way.length < best.length ? way : best));
  return { speedX: (rules.ballSpeed * x) / length, speedY: (rules.ballSpeed * y) / length };
}

function play(game: State, next: Mutable<State>, board: Mutable<State['board']>): Ball {
  const flight = fly(game.rules, game, next.paddleY);
  const ball = { ...flight.ball, ballX: exact(flight.ball.ballX), ballY: exact(flight.ball.ballY) };
  next.bounce = flight.bounce;
  next.idle++;
  if (game.speedX < 0 && ball.speedX > 0) {
    next.streak = 0;
    return board.isCharged ? { ...ball, ...aimed(game, ball) } : ball;
  }
  if (ball.ballX > GRID.back - SIZE) {
    next.bounce = true;
    return { ...ball, ballX: GRID.back - SIZE, speedX: -ball.speedX };
  }
  if (ball.ballX <= 0) {
    Object.assign(next, { point: true, rest: 2 * SERVE_TICKS });
    if (--board.lives === 0) next.outcome = 'lost';
  }
  for (const cell of ball.ballX + SIZE > GRID.left ? collide(game, ball) : []) {
    next.bounce = true;
    const hits = Number(board.bricks[cell]);
    if (!hits) continue;
    board.bricks = board.bricks.slice(0, cell) + (hits - 1 || '.') + board.bricks.slice(cell + 1);
    board.points += POINTS.hit * Math.min(++next.streak, POINTS.longestStreak);
    board.hit = true;
    next.idle = 0;
  }
  return ball;
}

function rest(game: State, next: Mutable<State>, seed: number): Ball {
  const ball = onPaddle(next.paddleY[0]);
  next.idle = next.streak = 0;
  if (--next.rest > 0) return ball;
  const tenths = seededRandom(`${seed}/${game.ticks}`)(20 * SERVE_DEGREES + 1);
  return { ...ball, ...heading(game.rules, 1, tenths / 10 - SERVE_DEGREES) };
}

export function tickLevels(walls: readonly Wall[], seed: number, game: State, direction: Direction): State {
  const paddleY = [movePaddle(game.rules, game.paddleY[0], direction), NO_PADDLE] as const;
  const board = { ...game.board };
  const next = { ...game };
  Object.assign(next, { paddleY, board, bounce: false, point: false, ticks: game.ticks + 1 });
  board.hit = false;
  const ball = game.rest > 0 ? rest(game, next, seed) : play(game, next, board);
  next.ballX = exact(ball.ballX);
  next.ballY = exact(ball.ballY);
  next.speedX = exact(ball.speedX);
  next.speedY = exact(ball.speedY);
  board.isCharged = next.idle >= CHARGE_TICKS;

  if (board.hit && !/\d/.test(board.bricks)) {
    board.points += POINTS.life * board.lives;
    const wall = walls[board.level];
    if (wall) {
      Object.assign(board, {
        bricks: wall.bricks,
        level: board.level + 1,
        lives: Math.min(board.lives + 1, MOST_LIVES),
      });
      Object.assign(next, onPaddle(paddleY[0]), { rules: rulesOf(wall), rest: 2 * SERVE_TICKS });
    } else next.outcome = 'cleared';
  }
  if (next.ticks >= MOST_TICKS) next.outcome ??= 'lost';
  return next;
}
