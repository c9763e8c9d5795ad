import type { Options } from '../../../protocol/arbiter/lines.js';
import type { Evidence, Message } from '../../kit/engine.js';

/** Lines that change nothing and must be answered. The first that this server answers is its barrier. */
export const BARRIERS = ['PING', 'NOOP', 'LEAVE NOW'];
const LEAST_BRIEF_MS = 100;
const LATE_EVENT_MS = 1000;

/** What has been learnt of a server, so that a known violation is stepped over and not waited for again. */
export class Quirks {
  /** Why nothing can be judged, if so. */
  stranger: { readonly message: Message; readonly evidence: Evidence } | undefined;
  greets = false;
  lineEnd = '\n';
  barrier = 'PING';
  barrierIsAccepted = true;
  /** The options of a table that is given none. */
  defaults: Options | undefined;
  /** It has sent events after their reply. */
  lags = false;
  /** Commands that it has answered twice. */
  readonly repeats = new Set<string>();
  /** Commands that it has taken, and gone on from. */
  readonly carriedOut = new Set<string>();
  private meanReplyMs = 0;
  private readonly neverCame = new Set<string>();

  constructor(readonly timeoutMs: number) {}

  /** Long enough for a line that is already on its way. */
  get briefMs(): number {
    return Math.min(this.timeoutMs, LEAST_BRIEF_MS + 4 * this.meanReplyMs);
  }

  noteReply(tookMs: number): void {
    this.meanReplyMs += (tookMs - this.meanReplyMs) / 16;
  }

  /** What has never come in the whole time-out gets a short wait from then on. */
  patienceFor(awaited: string): number {
    return this.neverCame.has(awaited) ? this.briefMs : this.timeoutMs;
  }

  /** An event that is missing at the barrier is a violation already. The wait only tells late from never. */
  graceFor(awaited: string): number {
    if (!this.neverCame.has(awaited)) return Math.min(this.timeoutMs, Math.max(LATE_EVENT_MS, this.briefMs));
    return this.lags ? this.briefMs : 0;
  }

  noteAbsence(awaited: string): void {
    this.neverCame.add(awaited);
  }
}
