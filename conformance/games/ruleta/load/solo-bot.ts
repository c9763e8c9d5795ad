import type { Counts, Stopwatch } from '../../../../load/meter.js';
import type { Schedule } from '../../../../load/schedule.js';
import type { Claim } from '../../../../protocol/connection.js';
import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Client, hasOpening, WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { soundsRefused } from '../../../../protocol/ruleta/meaning.js';
import type { Reply } from '../../../../protocol/ruleta/reply.js';
import { fingerprint, type Outcome, type Script, type SoloCommand, type Step } from './solo-script.js';

/** A bot that is refused so many games in a row stops asking. */
const MOST_REFUSED_STARTS = 3;

const CONTENT: Readonly<Record<SoloCommand, (reply: Reply) => boolean>> = {
  solo: hasOpening,
  consonant: ({ panels }) => panels.length > 0,
  vowel: ({ panels }) => panels.length > 0,
  solve: ({ lines }) => lines.some((line) => /\d/.test(line.plain)),
};

export interface Mishap {
  readonly kind: 'unanswered' | 'dropped' | 'foreign' | 'refused';
  readonly answer: Answer;
}

/** One stretch of play, shared by all its bots. */
export interface Shift {
  endsAt: number;
  /** When the server last answered anyone. */
  answeredAt: number;
  readonly timeoutMs: number;
  readonly counts: Counts;
  readonly stopwatches: Readonly<Record<SoloCommand, Stopwatch>>;
  onMishap(mishap: Mishap): void;
  onRest(): void;
  onError(error: unknown): void;
}

function mishapOf(answer: Answer): Mishap {
  return { kind: answer.closed ? 'dropped' : 'unanswered', answer };
}

/** Plays individual games one after another, with one command in flight. */
export class Bot {
  state: 'resting' | 'early' | 'waiting' | 'reading' | 'out' = 'resting';
  private step: Step;
  private shift: Shift | undefined;
  private schedule: Schedule | undefined;
  private sentAt = 0;
  private refusedStarts = 0;
  private unanswered: Mishap | undefined;

  constructor(
    readonly client: Client,
    private readonly script: Script,
  ) {
    this.step = script.start;
  }

  begin(shift: Shift, schedule: Schedule | undefined): void {
    this.shift = shift;
    this.schedule = schedule;
    this.client.catchUp();
    if (this.state === 'out') shift.onRest();
    else if (schedule) this.proceed(shift, performance.now());
    // Even if the process has just stalled for the whole of a short stretch.
    else this.send(performance.now());
  }

  /** Gives up on a command whose connection has gone, or that a server with nothing else to do has not answered. */
  inspect(shift: Shift, timeoutAgo: number): void {
    const { client, step } = this;
    const outOfPatience = Math.max(this.sentAt, shift.answeredAt) < timeoutAgo;
    if (this.state !== 'waiting' || (client.open && !outOfPatience)) return;
    if (this.unanswered) {
      const cameLate = client.connection.inbox.payload.length > 0;
      this.retire(shift, cameLate ? undefined : this.unanswered);
      return;
    }
    if (client.open) client.connection.markSilence();
    shift.counts[client.open ? 'timeouts' : 'resets']++;
    this.retire(shift, mishapOf(client.takeAsAnswer(step.text)));
  }

  /** Ends the game in progress, so that the client can leave from the lobby. */
  async finish(): Promise<void> {
    const { client, step } = this;
    if (this.state !== 'resting') return;
    this.step = this.script.start;
    if (step.panel) {
      client.begin('solo', step.panel);
      await client.solve(WRONG_PHRASE, { linger: false });
    }
    client.endGame();
  }

  private proceed(shift: Shift, now: number): void {
    const dueAt = this.schedule?.dueAt ?? now;
    if (now >= shift.endsAt || dueAt >= shift.endsAt) {
      shift.counts.missed += this.schedule?.backlogAt(shift.endsAt) ?? 0;
      this.state = 'resting';
      shift.onRest();
    } else if (dueAt > now) {
      this.state = 'early';
      setTimeout(this.sendOnTime, dueAt - now);
    } else this.send(now);
  }

  private readonly sendOnTime = (): void => {
    if (this.client.connection.inbox.payload.length > 0) this.client.catchUp();
    this.send(performance.now());
  };

  private send(now: number): void {
    this.state = 'waiting';
    this.sentAt = now;
    this.client.connection.express(this.step.bytes, now, this.claim);
  }

  /** The hot path: an answer that has been read and checked before costs a hash and a look-up. */
  private readonly claim: Claim = (bytes, length) => {
    const { shift, step } = this;
    if (!shift) return false;
    const now = performance.now();
    const serviceMs = now - this.sentAt;
    shift.answeredAt = now;
    shift.stopwatches[step.command].record(this.schedule?.complete(serviceMs) ?? serviceMs);
    if (serviceMs > shift.timeoutMs) shift.counts.timeouts++;

    const outcome = step.known.get(fingerprint(bytes, length));
    if (outcome) this.follow(shift, outcome, now);
    else {
      this.state = 'reading';
      queueMicrotask(() => this.read(shift).catch(shift.onError));
    }
    return outcome !== undefined;
  };

  private async read(shift: Shift): Promise<void> {
    const { client, step, script } = this;
    if (step.panel) client.begin('solo', step.panel);
    else client.endGame();
    const until = (reply: Reply): boolean => CONTENT[step.command](reply) || soundsRefused(reply);
    const answer = await client.hear({ kind: step.command, until }, step.text);
    client.catchUp();
    if (answer.missing) return this.missAnswer(shift, answer);

    const outcome = script.outcomeOf(step, answer);
    script.remember(step, answer, outcome);
    if (outcome.refused) shift.counts.refusals++;
    if (step === script.start) this.refusedStarts = outcome.refused ? this.refusedStarts + 1 : 0;
    if (outcome.foreign) this.retire(shift, { kind: 'foreign', answer });
    else if (this.refusedStarts === MOST_REFUSED_STARTS) this.retire(shift, { kind: 'refused', answer });
    else this.follow(shift, outcome, performance.now());
  }

  /** Only a notice came. The answer may still come once the other bots have stopped. */
  private missAnswer(shift: Shift, answer: Answer): void {
    shift.counts[answer.closed ? 'resets' : 'timeouts']++;
    this.unanswered = mishapOf(answer);
    this.state = 'waiting';
  }

  private follow(shift: Shift, { next }: Outcome, now: number): void {
    shift.counts.moves++;
    if (next === this.script.start && this.step.panel) shift.counts.games++;
    this.step = next;
    this.proceed(shift, now);
  }

  private retire(shift: Shift, mishap?: Mishap): void {
    this.state = 'out';
    this.client.phase = 'solo';
    if (mishap) shift.onMishap(mishap);
    shift.onRest();
  }
}
