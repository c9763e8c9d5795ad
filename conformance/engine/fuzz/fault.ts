import type { Message } from '../../../text/messages.js';
import { type Evidence, SURVIVAL_CLAUSE } from '../case.js';

/** Something that the server did and the model does not allow. */
export interface Fault<Clause extends string = string> {
  readonly clause: Clause;
  /** With the clause, it tells one finding from another. */
  readonly symptom: string;
  readonly message: Message;
  readonly hint?: Message;
  readonly evidence: readonly Evidence[];
  readonly verdict?: 'warn';
  /** It is a reading of an open point, which the policy does not pass. */
  readonly reading?: { readonly point: string; readonly reading: string };
  /** What it would be without the odd or refused message that came with it. Shrinking may show that it is. */
  readonly origin?: Fault<Clause>;
  /** Every step of the same `kind` would end its script so, and is better left out. */
  readonly recurs?: boolean;
}

export function keyOf({ clause, symptom }: Pick<Fault, 'clause' | 'symptom'>): string {
  return `${clause}/fuzz-${symptom}`;
}

export function isDeath({ clause }: Fault): boolean {
  return clause === SURVIVAL_CLAUSE;
}

/** Ends a script: at a fault, or where the statement no longer says what the server's state is. */
export class Stop extends Error {
  constructor(readonly fault?: Fault) {
    super('The script cannot go on');
  }
}

export function loseTrack(): never {
  throw new Stop();
}
