import type { PongBench } from '../bench.js';
import { sameScore, topScore } from '../court.js';
import type { Recording } from '../recording.js';
import type { Frame } from '../recording-client.js';

export interface Change {
  readonly recording: Recording;
  readonly before: Frame;
  readonly after: Frame;
}

export function changesOf({ slot }: PongBench): Change[] {
  return slot.recordings.flatMap((recording) =>
    recording.frames.flatMap((after) => {
      const before = recording.at(after.n - 1);
      return sameScore(before, after) ? [] : [{ recording, before, after }];
    }),
  );
}

/** A change to 0–0 is a new game, and no point. */
export function pointsOf(bench: PongBench): Change[] {
  return changesOf(bench).filter(({ after }) => topScore(after) > 0);
}
