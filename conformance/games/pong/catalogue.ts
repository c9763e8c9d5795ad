import { listensOnPort } from '../../kit/engine.js';
import type { PongCase } from './bench.js';
import { ballAngle } from './cases/ball.angle.js';
import { ballCap } from './cases/ball.cap.js';
import { ballFlight } from './cases/ball.flight.js';
import { ballPaddles } from './cases/ball.paddles.js';
import { ballServe } from './cases/ball.serve.js';
import { ballSpin } from './cases/ball.spin.js';
import { ballWalls } from './cases/ball.walls.js';
import { connectionKept } from './cases/connection.kept.js';
import { guestLost } from './cases/guest.lost.js';
import { inputDirection } from './cases/input.direction.js';
import { inputFraming } from './cases/input.framing.js';
import { inputNewest } from './cases/input.newest.js';
import { inputSpeed } from './cases/input.speed.js';
import { inputStop } from './cases/input.stop.js';
import { paddleBounds } from './cases/paddle.bounds.js';
import { scoreEnd } from './cases/score.end.js';
import { scorePoints } from './cases/score.points.js';
import { serverSurvives } from './cases/server.survives.js';
import { settingsFrame } from './cases/settings.frame.js';
import { stateClock } from './cases/state.clock.js';
import { stateFlags } from './cases/state.flags.js';
import { stateFrame } from './cases/state.frame.js';
import { stateRate } from './cases/state.rate.js';
import { strangerRefused } from './cases/stranger.refused.js';

/**
 * In the order that makes the most of one game: returns first, while the score is low, and then the drills,
 * which lose the points that end it.
 */
export const CASES: readonly PongCase[] = [
  settingsFrame,
  stateFrame,
  listensOnPort,
  connectionKept,
  inputDirection,
  inputNewest,
  inputStop,
  inputSpeed,
  inputFraming,
  strangerRefused,
  paddleBounds,
  scorePoints,
  scoreEnd,
  ballServe,
  ballFlight,
  ballWalls,
  ballPaddles,
  ballAngle,
  ballSpin,
  ballCap,
  stateFlags,
  stateRate,
  stateClock,
  guestLost,
  serverSurvives,
].flat();
