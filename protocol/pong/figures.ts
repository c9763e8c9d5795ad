// The figures of docs/pong/protocol.md. Lengths are in pixels, and speeds in pixels a tick.
export const DEFAULT_PORT = 8888;
export const TICKS_PER_SECOND = 60;
export const POINTS_TO_WIN = 5;

/** From the top and bottom edges to the walls. */
export const WALL_MARGIN = 15;
/** From each side to the back of its paddle. */
export const SIDE_MARGIN = 50;

/** What the host tells its guest. */
export interface Settings {
  readonly width: number;
  readonly height: number;
  readonly paddleHeight: number;
  readonly paddleWidth: number;
  readonly ballSize: number;
}

export const DEFAULT_SETTINGS: Settings = {
  width: 800,
  height: 660,
  paddleHeight: 80,
  paddleWidth: 20,
  ballSize: 20,
};
export const LEAST_WIDTH = 200;
export const LEAST_HEIGHT = 100;
export const LONGEST_SIDE = 8000;
export const DEFAULT_PADDLE_SPEED = 2.5;
export const DEFAULT_BALL_SPEED = 3.5;

export const SETTINGS_BYTES = 12;
export const STATE_BYTES = 16;
export const INPUT_BYTES = 6;
export const BOUNCE_FLAG = 1;
export const POINT_FLAG = 2;

/** In the spare byte of an input with direction 0, it promises some input every `HEARTBEAT_MS`. */
export const HEARTBEAT_MARK = 1;
export const HEARTBEAT_MS = 500;
/** The silence after which a guest that has promised is dropped. */
export const BROKEN_PROMISE_MS = 1500;
export const LOSS_NOTICED_MS = 2000;

/** What any host is held to. The reference host stays well inside. */
export const LONGEST_HOLD_TICKS = 12;
export const LONGEST_SERVE_WAIT_MS = 3000;
export const STEEPEST_DEGREES = 75;

/** Where the statement looks for the options, in order. */
export const OPTIONS_FILES = ['auto.config', 'auto.conf'];

/** Of random levels. */
export const DIFFICULTIES = [1, 2, 3, 4, 5] as const;
export const SEEDS = 2 ** 32;
export const SCORES_PORT = DEFAULT_PORT + 1;
