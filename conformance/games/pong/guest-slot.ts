import { setTimeout as sleep } from 'node:timers/promises';
import { LOSS_NOTICED_MS } from '../../../protocol/pong/figures.js';
import { isPlayable } from '../../../protocol/pong/frames.js';
import type { Run } from '../../kit/engine.js';
import type { Target, WireEvent } from '../../kit/wire.js';
import { courtOf, isFlying, isWon, sameScore } from './court.js';
import { Recording } from './recording.js';
import { RecordingClient, StatesStopped } from './recording-client.js';

/** How long a finished game is watched beyond the host's usual pause, in states. */
const AFTERMATH = { extra: 30, most: 210 };

const WAIT_MS = 50;
/** A host may have taken a connection for a stranger's, and left it waiting for good. */
const TRY_AGAIN_MS = 700;
/** A host may stop listening during a game, and begin again once it has noticed its end. */
const REFUSED_FOR_GOOD_MS = LOSS_NOTICED_MS + 500;

interface Patience {
  readonly ms: number;
  /** The first refusal is final. */
  readonly takesNo?: boolean;
}

interface Answer {
  /** The connection that got settings, or else the last one. None if the last try was refused. */
  readonly client: RecordingClient | undefined;
  /** Counted in short waits, so that the bench's stalls add little. */
  readonly waitedMs: number;
  /** Other connections that were still waiting. */
  readonly abandoned: number;
}

/** Connects until settings come. Earlier connections are kept open, since a backlog is served in order. */
async function connectUntilServed(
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

/** `ended` is the host's own close with good reason, and `broke` a close or a stall with none. */
export type Farewell = 'closed' | 'reset' | 'ended' | 'broke';

/** The end of one guest, and what met the next. */
export interface Parting {
  readonly how: Farewell;
  readonly outcome: 'served' | 'refused' | 'unserved';
  /** Counted in short waits, so that the bench's stalls add little. */
  readonly waitedMs: number;
  readonly events: readonly WireEvent[];
}

/** Why there is no game to play. `retired` is a host that took its one guest, and `stuck` one that never let go. */
export class NoGame extends Error {
  constructor(
    readonly why: 'unplayable' | 'retired' | 'stuck' | 'died' | 'hung',
    readonly events: readonly WireEvent[] = [],
  ) {
    super(why);
  }
}

/** The host's one place for a guest. It is held from case to case, since a host need not offer it twice. */
export class GuestSlot {
  readonly recordings: Recording[] = [];
  readonly partings: Parting[] = [];
  /** The games that the host closed, or stalled in, before they were over. */
  readonly breaks: { readonly recording: Recording; readonly ending: WireEvent }[] = [];
  /** The first connection that was kept, whatever came on it. */
  first: RecordingClient | undefined;
  /** Strangers left in the host's backlog. It may take each for a guest, and need time to see that it is gone. */
  ghosts = 0;
  private recording: Recording | undefined;
  private trouble: NoGame | undefined;
  private readonly shutting = new AbortController();
  private readonly watched = new Set<Recording>();

  constructor(private readonly run: Run) {}

  /** It has been seen to serve a second guest. */
  get takesMore(): boolean {
    return this.partings.some(({ outcome }) => outcome === 'served');
  }

  /** Rejects if nothing listens. */
  async open(): Promise<void> {
    const { timeoutMs } = this.run.setup;
    const client = await RecordingClient.open(this.run.target, timeoutMs);
    this.first = (await this.connectUntilServed({ ms: timeoutMs }, client)).client ?? client;
    if (!this.sit(this.first)) this.trouble = new NoGame('unplayable');
  }

  /** A game that is going on: the present one, or else the next that the host offers. */
  async take(): Promise<Recording> {
    const recording = await this.present();
    if (recording) return recording;
    await this.change('closed');
    return this.recording ?? this.reopen();
  }

  /** The present game, if it can go on. One that is won is first watched to its end. */
  async present(): Promise<Recording | undefined> {
    const { recording } = this;
    if (!recording) return undefined;
    const { client, court } = recording;
    if (isWon(client.newest) && !this.watched.has(recording)) await this.watchTheEnd(recording);
    const isOver = isWon(client.newest) && !isFlying(client.frames, client.frames.length - 1, court);
    if (!isWon(client.newest)) this.watched.delete(recording);
    return client.fate === 'open' && !client.stalled && !isOver && !recording.spoilt ? recording : undefined;
  }

  /** Leaves the present game, and sees what the next guest gets. */
  async change(asked: 'closed' | 'reset'): Promise<Parting | undefined> {
    const { recording } = this;
    if (!recording || this.shutting.signal.aborted) return undefined;
    const { client } = recording;
    const hadReason = recording.provoked || client.fate === 'flooded';
    const isLive = client.fate === 'open' && !client.stalled;
    const how: Farewell = isLive
      ? asked
      : isWon(client.newest) || (hadReason && !client.stalled)
        ? 'ended'
        : 'broke';
    const silence = client.stalled ? client.ending : undefined;
    if (how === 'broke' && client.ending) this.breaks.push({ recording, ending: client.ending });
    if (how === 'reset') client.reset();
    await this.vacate();

    const retires = this.partings.some(({ outcome }) => outcome === 'refused') && !this.takesMore;
    const patienceMs = LOSS_NOTICED_MS * (1 + this.ghosts) + this.run.setup.timeoutMs;
    const { client: next, waitedMs } = await this.connectUntilServed({ ms: patienceMs, takesNo: retires });
    const outcome = next && this.sit(next) ? 'served' : next ? 'unserved' : 'refused';
    const heard = outcome === 'served' ? next?.opening : next && heardOn(next);
    const events = [client.newest, silence, client.ending, ...(heard ?? [])].flatMap((event) => event ?? []);
    const parting = { how, outcome, waitedMs, events } as const;
    if (outcome === 'unserved') await next?.leave();
    if (outcome !== 'served') this.trouble = new NoGame(this.whyNot(parting, recording), events);
    if (this.trouble?.why === 'died' || this.trouble?.why === 'hung') throw this.trouble;
    this.partings.push(parting);
    return parting;
  }

  /** Gives the place up, as before a restart. */
  async vacate(): Promise<void> {
    const client = this.recording?.client ?? this.first;
    this.recording = undefined;
    if (this.trouble?.why !== 'unplayable') this.trouble = undefined;
    await client?.leave();
  }

  async shut(): Promise<void> {
    this.shutting.abort();
    await this.vacate();
  }

  private whyNot({ how, outcome }: Parting, { provoked }: Recording): NoGame['why'] {
    if (outcome === 'unserved') return how === 'broke' ? 'hung' : 'stuck';
    const wasRough = how === 'reset' || provoked;
    return how === 'broke' || (wasRough && this.takesMore) || this.run.setup.crashed?.() ? 'died' : 'retired';
  }

  /** After a restart, which it asks for itself where the host only had its one guest. */
  private async reopen(): Promise<Recording> {
    const { trouble, run } = this;
    if (this.shutting.signal.aborted) throw new NoGame('retired');
    if (trouble) {
      const isSpent = trouble.why === 'retired' || trouble.why === 'stuck';
      const target = isSpent ? await run.setup.restart?.() : undefined;
      if (!target) throw trouble;
      run.target = target;
    }
    const { client } = await this.connectUntilServed({ ms: run.setup.timeoutMs });
    const recording = client && this.sit(client);
    if (recording) return recording;
    await client?.leave();
    this.trouble = new NoGame(client ? 'hung' : 'died', client && heardOn(client));
    throw this.trouble;
  }

  private sit(client: RecordingClient): Recording | undefined {
    if (!client.settings || !isPlayable(client.settings)) return undefined;
    this.recording = new Recording(client, courtOf(client.settings));
    this.recordings.push(this.recording);
    this.trouble = undefined;
    return this.recording;
  }

  private async connectUntilServed(patience: Patience, begun?: RecordingClient): Promise<Answer> {
    const { target, setup } = this.run;
    const { client, waitedMs, abandoned } = await connectUntilServed(
      target,
      setup.timeoutMs,
      patience,
      this.shutting.signal,
      begun,
    );
    const answer = { client, waitedMs: Math.max(0, waitedMs - LOSS_NOTICED_MS * this.ghosts), abandoned };
    this.ghosts = abandoned;
    return answer;
  }

  private async watchTheEnd(recording: Recording): Promise<void> {
    const { client, frames, court } = recording;
    const won = recording.at(frames.findLastIndex((frame) => !isWon(frame)) + 1);
    const point =
      frames.findLast(({ n }) => n < won.n && !sameScore(recording.at(n), recording.at(n - 1)))?.n ?? 0;
    const pause = frames.slice(point).findIndex(({ n }) => isFlying(frames, n, court));
    const last = won.n + Math.min(Math.max(pause, 0) + AFTERMATH.extra, AFTERMATH.most);
    this.watched.add(recording);
    await ignoringLoss(
      client.play(
        () => 0,
        (newest) => newest.n >= last || !isWon(newest),
      ),
    );
  }
}

/** All that came on a connection that got no game. */
export function heardOn(client: RecordingClient): WireEvent[] {
  const end =
    client.fate === 'open' ? (client.settings ? [] : [client.event('silence')]) : (client.ending ?? []);
  return [
    ...client.opening,
    ...client.frames.slice(0, 1),
    ...(client.settings ? [] : client.unfinished),
  ].concat(end);
}

/** The recording keeps how it ended, and a case of its own judges that. False if the connection was lost. */
export async function ignoringLoss(play: Promise<unknown>): Promise<boolean> {
  try {
    await play;
    return true;
  } catch (error) {
    if (error instanceof StatesStopped) return false;
    throw error;
  }
}
