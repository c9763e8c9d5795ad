import { setTimeout as sleep } from 'node:timers/promises';
import { LOSS_NOTICED_MS } from '../../../protocol/pong/figures.js';
import type { Target } from '../../../protocol/target.js';
import { RecordingClient } from './recording-client.js';

const WAIT_MS = 50;
/** A host may have taken a connection for a stranger's, and left it waiting for good. */
const TRY_AGAIN_MS = 700;
/** A host may stop listening during a game, and begin again once it has noticed its end. */
const REFUSED_FOR_GOOD_MS = LOSS_NOTICED_MS + 500;

export interface Patience {
  readonly ms: number;
  /** The first refusal is final. */
  readonly takesNo?: boolean;
}

export interface Answer {
  /** The connection that got settings, or else the last one. None if the last try was refused. */
  readonly client: RecordingClient | undefined;
  /** Counted in short waits, so that the bench's stalls add little. */
  readonly waitedMs: number;
  /** Other connections that were still waiting. */
  readonly abandoned: number;
}

/** Connects until settings come. Earlier connections are kept open, since a backlog is served in order. */
export async function connectUntilServed(
  target: Target,
  timeoutMs: number,
  patience: Patience,
  signal: AbortSignal,
  begun?: RecordingClient,
): Promise<Answer> {
  const clients = begun ? [begun] : [];
  const served = (): RecordingClient | undefined => clients.find(({ settings }) => settings);
  let [last, waitedMs, triedAt] = [begun, 0, 0];
  for (; waitedMs < patience.ms && !served() && !signal.aborted; waitedMs += WAIT_MS) {
    // The very first guest follows no other, and a second connection would be a stranger's.
    if (last?.fate !== 'open' || (!begun && waitedMs - triedAt >= TRY_AGAIN_MS)) {
      const next = await RecordingClient.open(target, last?.fate === 'open' ? TRY_AGAIN_MS : timeoutMs).catch(
        (error) => {
          if (error.code === 'ETIMEDOUT') waitedMs += TRY_AGAIN_MS;
          return undefined;
        },
      );
      if (next) clients.push(next);
      [last, triedAt] = [next ?? clients.findLast(({ fate }) => fate === 'open'), waitedMs];
    }
    const until = performance.now() + WAIT_MS;
    while (!served() && (await last?.changed(until - performance.now())));
    if (!served()) await sleep(Math.max(0, until - performance.now()));
    if (!last && (patience.takesNo || waitedMs > REFUSED_FOR_GOOD_MS)) break;
  }
  const client = served() ?? last;
  const others = clients.filter((each) => each !== client);
  const abandoned = others.filter(
    ({ fate, startedAt }) => fate === 'open' && startedAt > (client?.startedAt ?? 0),
  ).length;
  await Promise.all(others.map((each) => each.leave()));
  return { client, waitedMs, abandoned };
}
