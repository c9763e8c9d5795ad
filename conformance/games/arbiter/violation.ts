import type { Evidence, Message } from '../../kit/engine.js';
import type { ClauseId } from './rubric.js';

/**
 * What a violation leaves of the judge's knowledge of the server: all of it, a doubt that may explain
 * later violations, or too little to go on.
 */
export type Harm = 'none' | 'doubt' | 'fatal';

/** Something that the server did and the protocol does not allow. */
export interface Violation {
  readonly clause: ClauseId;
  /** Such as `VIEW-missing`. Violations with one symptom in one conversation are taken to have one cause. */
  readonly symptom: string;
  readonly harm: Harm;
  readonly message: Message;
  readonly evidence: readonly Evidence[];
  /** Its clause is the same whatever the case was trying. */
  readonly fixed?: boolean;
}

/** Ends a conversation at a violation. */
export class Derailed extends Error {
  constructor(readonly violation: Violation) {
    super(violation.message.key);
  }
}

/** Ends a conversation where the protocol no longer says what state the server is in. It is no fault. */
export class Untracked extends Error {}

/** A user's own rules hide so much chance that what the server shows can be neither explained nor ruled out. */
export class Undecided extends Untracked {}

/** A move clock or a ballot ran out, as it should, while the bench was still talking. */
export class Overtaken extends Untracked {}
