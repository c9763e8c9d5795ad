import type { Connection, Inbox } from './connection.js';
import { stalledMs } from './deadlines.js';
import type { Journal } from './journal.js';
import type { Pace } from './pace.js';
import type { Shape, Shapes } from './reply-shapes.js';

/** What a game's reader makes of the bytes so far. */
export interface Progress {
  /** Nothing has come but notices and blank lines. */
  readonly empty: boolean;
  /** How much has come that is no notice. */
  readonly size: number;
  /** The content that the command calls for is there. */
  readonly satisfied: boolean;
  /** Each context under which this reply can be recognised as whole, with its outline there. */
  readonly outlines: readonly (readonly [context: string, shape: Shape])[];
  /** It stops in a panel or a number, which more bytes could extend unnoticed. */
  readonly openEnded: boolean;
  /** Once satisfied, there is no need to learn how it ends. */
  readonly enough: boolean;
}

export interface Listening {
  readonly pace: Pace;
  readonly shapes: Shapes;
  readonly journal: Journal;
  /** Names what was asked and in which state, for the record of silences. */
  readonly situation: string;
  /** Names the replies that are alike in what they may lack, where that is wider than the situation. */
  readonly wants?: string | undefined;
  /** Names the part of the game, since a server may write each in its own way. */
  readonly setting: string;
  readonly patienceMs: number;
  /** Wait for this much quiet even after a reply that looks whole. */
  readonly lingerMs: number;
  /** The reply may be taken as whole after a pause that is long only for this server. */
  readonly trusting: boolean;
  readonly assess: (payload: Buffer) => Progress;
}

/** A server that never stops trickling is cut off after this many time-outs. */
const TRICKLE_ALLOWANCE = 2;
const LF = 0x0a;

/** Waits for one whole reply: for its content first, and for quiet only where its outline is new. */
export async function waitForReply(connection: Connection, listening: Listening): Promise<Inbox> {
  const { pace, shapes, journal, situation, patienceMs } = listening;
  const start = performance.now();
  const stalledBefore = stalledMs();
  const stall = (): number => stalledMs() - stalledBefore;
  let firstAt: number | undefined;
  let lastAt = start;
  let grewAt = start;
  let longestPauseMs = 0;
  let progress = listening.assess(connection.inbox.payload);
  // A pushed message has often been here, and quiet, while another client's answer was waited out.
  const isPushed = connection.inbox.events.every(({ direction }) => direction === 'received');
  if (isPushed && progress.satisfied && listening.lingerMs === 0 && !pace.pausesInReplies) {
    firstAt = start;
    lastAt = connection.inbox.events.at(-1)?.at ?? start;
  }

  while (connection.state === 'open') {
    if (!progress.empty) firstAt ??= lastAt;
    const cutOff = start + stall() + TRICKLE_ALLOWANCE * Math.max(pace.timeoutMs, patienceMs);
    const deadline = deadlineOf(
      progress,
      { start: Math.max(start + stall(), grewAt), lastAt, midFrame: connection.inMidFrame },
      listening,
    );
    if (deadline === undefined) break;
    const before = connection.inbox.payload;
    if (performance.now() > cutOff) break;
    if (!(await connection.changed(Math.min(deadline, cutOff)))) {
      connection.markQuiet();
      if (progress.empty) break;
      pace.noteQuiet(listening.setting);
      if (listening.lingerMs > pace.quietMs) pace.noteLinger(situation, longestPauseMs);
      const isWaitedOut = deadline - lastAt >= pace.quietMs - 1;
      for (const [context, shape] of progress.outlines) shapes.learn(context, shape, isWaitedOut);
      break;
    }
    const now = performance.now();
    const { payload, events } = connection.inbox;
    const earlier = progress;
    progress = listening.assess(payload);
    // A notice that passes by says nothing of how the server writes its replies.
    if (!earlier.empty && payload.length > before.length && progress.size > earlier.size) {
      // A server that counts down to its answer is not silent, so the wait starts again.
      grewAt = now;
      longestPauseMs = Math.max(longestPauseMs, now - lastAt);
      pace.notePause(now - lastAt);
      for (const [context, shape] of earlier.satisfied ? [] : earlier.outlines)
        shapes.notePause(context, shape, now - lastAt);
      // What follows another client's command may be of that one's making, and each longer wait would catch more of it.
      if (earlier.satisfied && listening.lingerMs === 0 && journal.actedAt <= lastAt)
        pace.noteGap(now - lastAt);
      if (events[0]?.direction === 'sent') pace.noteSecondWrite();
      pace.fragments ||= before.at(-1) !== LF && !opensMessage(payload.subarray(before.length), before);
    }
    lastAt = now;
  }

  if (!progress.empty || connection.state !== 'open') {
    const latencyMs = Math.max(0, (firstAt ?? lastAt) - start - stall());
    pace.noteAnswer(situation, latencyMs);
    const wasInVain = !progress.satisfied && performance.now() - lastAt > pace.timeoutMs / 2;
    pace.noteRest(listening.wants ?? situation, wasInVain, longestPauseMs);
    if (connection.inbox.events[0]?.direction === 'sent')
      pace.noteExchange(latencyMs, lastAt - start - stall());
  } else if (patienceMs > 0) {
    pace.noteSilence(situation, patienceMs);
    connection.markSilence();
  }
  return connection.take();
}

/** After a message with no terminator, another or the same again is not a line cut in two. */
function opensMessage(bytes: Buffer, before: Buffer): boolean {
  const start = bytes.toString('utf8', 0, 3);
  return (
    /^(?:[\r\n+¡]|-?[A-Z][A-Za-z])/.test(start) || (/^\p{L}{3}/u.test(start) && before.indexOf(start) === 0)
  );
}

interface Moment {
  readonly start: number;
  readonly lastAt: number;
  readonly midFrame: boolean;
}

/** Undefined when there is nothing left to wait for. */
function deadlineOf(
  progress: Progress,
  { start, lastAt, midFrame }: Moment,
  listening: Listening,
): number | undefined {
  const { pace, shapes, patienceMs, lingerMs, trusting, setting } = listening;
  if (progress.empty) return patienceMs > 0 ? start + patienceMs : undefined;

  if (progress.enough && progress.satisfied && !midFrame && lingerMs === 0) return undefined;

  const hasPaused = progress.outlines.some(
    ([context, shape]) => !progress.satisfied && shapes.pauseAfter(context, shape) > pace.briefMs,
  );
  const familiar =
    !hasPaused && progress.outlines.some(([context, shape]) => shapes.hasEnded(context, shape, trusting));
  const mayGoOn =
    midFrame ||
    (progress.openEnded && pace.fragments) ||
    progress.outlines.some(([context, shape]) => shapes.hasContinued(context, shape));
  if (familiar && !mayGoOn && lingerMs === 0) return undefined;

  const isLikelyWhole = trusting && progress.satisfied && !midFrame;
  const quietAt = lastAt + Math.max(isLikelyWhole ? pace.pauseMsIn(setting) : pace.quietMs, lingerMs);
  const restMs = trusting
    ? Math.min(patienceMs, pace.restMsIn(listening.wants ?? listening.situation))
    : patienceMs;
  return familiar || progress.satisfied ? quietAt : Math.max(quietAt, start + restMs);
}
