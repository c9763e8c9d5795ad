import { isWon, sameScore, topScore } from '../court.js';
import type { Recording } from '../recording.js';

/** The host closed it at a point, as if the game were over. */
export function endedEarly(recording: Recording): boolean {
  const { client, frames, court } = recording;
  if (!client.newest || client.fate !== 'closed' || isWon(client.newest) || recording.provoked) return false;
  const { n, ballX } = client.newest;
  const step = Math.abs(recording.ballStep(n).dx);
  const isOut =
    ballX + step > court.right + court.paddleWidth || ballX - step < court.left - court.paddleWidth;
  return (
    topScore(client.newest) > 1 &&
    (isOut || frames.slice(-3).some((frame) => !sameScore(frame, recording.at(n - 3))))
  );
}
