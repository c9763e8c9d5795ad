// Shots at the right paddle, played out by the engine.
import { Computer } from '#bots/pong/computer';
import { SIDE_MARGIN, WALL_MARGIN } from '#protocol/pong/figures';
import { seededRandom } from '#protocol/random';
import { newGame, STEEPEST, tick } from '#reference-server/pong/engine';

const FINENESS = 1e6;

/** The ball leaves the left paddle at any height and any angle, and the right paddle is anywhere. */
export function shotsAt(rules, count, seed) {
  const random = seededRandom(seed);
  const between = (least, most) => least + ((most - least) * random(FINENESS + 1)) / FINENESS;
  const heightFor = (size) => between(WALL_MARGIN, rules.height - WALL_MARGIN - size);
  return Array.from({ length: count }, () => {
    const angle = (between(-STEEPEST, STEEPEST) * Math.PI) / 180;
    return {
      ...newGame(rules, 0),
      rest: 0,
      ballX: SIDE_MARGIN + rules.paddleWidth,
      ballY: heightFor(rules.ballSize),
      speedX: rules.ballSpeed * Math.cos(angle),
      speedY: rules.ballSpeed * Math.sin(angle),
      paddleY: [heightFor(rules.paddleHeight), heightFor(rules.paddleHeight)],
    };
  });
}

/** The game just after the ball has reached the paddle. Nobody moves in the first tick: a line takes two points. */
export function playShot(rules, shot, steer) {
  const face = rules.width - SIDE_MARGIN - rules.paddleWidth - rules.ballSize;
  steer(shot);
  let game = tick(rules, shot, [0, 0]);
  while (game.speedX > 0 && game.ballX < face) game = tick(rules, game, [0, steer(game)]);
  return game;
}

/** Whether the engine returns the ball for a paddle that has seen the shot before, and runs straight to the spot. */
export function isReachable(rules, shot) {
  const seen = playShot(rules, shot, () => 0);
  if (seen.speedX < 0) return true;
  const spot = seen.ballY + (rules.ballSize - rules.paddleHeight) / 2;
  const run = ({ paddleY: [, y] }) => (Math.abs(y - spot) <= rules.paddleSpeed / 2 ? 0 : Math.sign(y - spot));
  return playShot(rules, shot, run).speedX < 0;
}

/** As a guest sees a game: in whole pixels. */
export function rounded({ ballX, ballY, paddleY, score, bounce, point }) {
  return {
    ballX: Math.round(ballX),
    ballY: Math.round(ballY),
    paddleY: paddleY.map(Math.round),
    score,
    bounce,
    point,
  };
}

export function isReturned(rules, shot, skill, view = (game) => game) {
  const computer = new Computer(rules, 1, skill);
  return playShot(rules, shot, (game) => computer.see(view(game))).speedX < 0;
}
