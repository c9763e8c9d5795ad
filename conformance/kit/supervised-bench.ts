import type { WireEvent } from '../../protocol/transcript.js';
import { type Evidence, fail, inconclusive } from '../engine/case.js';
import { freshName } from './login.js';
import { must } from './mistakes.js';
import { Supervisor } from './supervisor.js';
import { type Wording, worded } from './wording.js';

/** A rerun, which confirms a failure, waits so many times as long. */
const CAREFUL_PATIENCE = 2;
/** Of the transcript of a case that would not end. */
const EVENTS_KEPT = 200;

/** What a case of a user's own module can do in any game. */
export class SupervisedBench {
  protected readonly timeoutMs: number;
  protected readonly supervisor: Supervisor;

  constructor(
    readonly log: WireEvent[],
    timeoutMs: number,
    careful: boolean,
  ) {
    this.timeoutMs = timeoutMs * (careful ? CAREFUL_PATIENCE : 1);
    this.supervisor = new Supervisor(log, this.timeoutMs);
  }

  /** Letters that the server has never been sent. */
  freshName(): string {
    return freshName();
  }

  /** For what no assertion says. The evidence is replies. */
  fail(why: Wording, ...evidence: readonly Evidence[]): never {
    return fail(worded(why, 'fail()'), ...this.orTheTranscript(evidence));
  }

  /** The case could not see what it is about. Its points are neither earned nor lost. */
  inconclusive(why: Wording, ...evidence: readonly Evidence[]): never {
    return inconclusive(worded(why, 'inconclusive()'), ...this.orTheTranscript(evidence));
  }

  /** For the runner: runs the case within its limits. */
  supervise(conversation: () => Promise<void>): Promise<void> {
    return this.supervisor.run(conversation);
  }

  /** For the runner, where a wait that the case left open would go on using what the next case needs. */
  async finish(): Promise<void> {
    await this.supervisor.idle();
    this.cutTranscript();
  }

  protected cutTranscript(): void {
    if (this.supervisor.hasOverrun) this.log.splice(EVENTS_KEPT);
  }

  private orTheTranscript(evidence: readonly Evidence[]): readonly Evidence[] {
    must(
      evidence.every((each) => Array.isArray(each?.events)),
      '"evidence"',
      'replies',
    );
    return evidence.length > 0 ? evidence : [{ events: [...this.log] }];
  }
}
