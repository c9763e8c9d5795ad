// A session between other people's programs: what a game's rules make of it, and what is kept of it.
import type { WireEvent } from '../../protocol/transcript.js';
import type { TranscriptEntry } from '../../reports/record.js';
import type { TraceFinding, TraceRecord } from '../../reports/trace.js';
import type { Policy } from '../../settings/policy.js';
import type { Message } from '../../text/messages.js';
import { isCaseOf } from './case.js';
import type { Rubric } from './run.js';

const MOST_KEPT = { events: 20_000, bytes: 8 * 1024 * 1024, findings: 200, evidence: 12 };

export interface Notice {
  /** One of these is certainly broken. With none, it only says something that may help. */
  readonly clauses: readonly string[];
  readonly message: Message;
  readonly events: readonly WireEvent[];
}

/** A game's rules, for one who only listens. Time is the events' own, so that a session can be played again. */
export interface Observer {
  see(event: WireEvent): void;
  /** Nothing has passed since the last event, up to this moment. */
  waitUntil(at: number): void;
}

export type Tracing = (notify: (notice: Notice) => void) => Observer;

/** Keeps the latest events, and the first example of each finding. */
export class TraceLog {
  private readonly startedAt = performance.now();
  private readonly events = new Set<WireEvent>();
  private readonly findings = new Map<string, TraceFinding>();
  private bytes = 0;
  private dropped = 0;

  constructor(
    private readonly rubric: Rubric,
    private readonly policy: Policy,
  ) {}

  keep(event: WireEvent): TranscriptEntry {
    this.events.add(event);
    this.bytes += event.bytes.length;
    for (const oldest of this.events) {
      if (this.events.size <= MOST_KEPT.events && this.bytes <= MOST_KEPT.bytes) break;
      this.events.delete(oldest);
      this.bytes -= oldest.bytes.length;
      this.dropped++;
    }
    return this.entryOf(event);
  }

  /** Undefined where this edition does not have the rule, or not all of it. */
  note({ clauses: ids, message, events }: Notice): TraceFinding | undefined {
    const clauses = this.rubric.clauses.filter(
      ({ id }) => ids.includes(id) && !this.policy.without.some((left) => isCaseOf(id, left)),
    );
    if (clauses.length < ids.length) return undefined;
    const key = JSON.stringify(ids.length > 0 ? [ids, message] : message.key);
    const earlier = this.findings.get(key);
    const finding = {
      clauses: clauses.map(({ id, title }) => ({ id, title })),
      message,
      times: (earlier?.times ?? 0) + 1,
      transcript: events.slice(0, MOST_KEPT.evidence).map((event) => this.entryOf(event)),
    };
    if (earlier || this.findings.size < MOST_KEPT.findings)
      this.findings.set(key, { ...(earlier ?? finding), times: finding.times });
    return finding;
  }

  get session(): Pick<TraceRecord, 'durationMs' | 'findings' | 'transcript' | 'dropped'> {
    return {
      durationMs: Math.round(performance.now() - this.startedAt),
      findings: [...this.findings.values()],
      transcript: [...this.events].map((event) => this.entryOf(event)),
      dropped: this.dropped,
    };
  }

  private entryOf({ at, client, direction, bytes }: WireEvent): TranscriptEntry {
    return { at: Math.round(at - this.startedAt), client, direction, bytes: bytes.toString('base64') };
  }
}
