import { type Settings, SIDE_MARGIN, WALL_MARGIN } from '../../protocol/pong/figures.js';
import type { Layout } from './page/messages.js';

export function layoutOf({ width, height, paddleWidth, paddleHeight, ballSize }: Settings): Layout {
  return {
    width,
    height,
    top: WALL_MARGIN,
    bottom: height - WALL_MARGIN,
    paddleX: [SIDE_MARGIN, width - SIDE_MARGIN - paddleWidth],
    paddleWidth,
    paddleHeight,
    ballSize,
  };
}
