import type { ClauseId } from '../rubric.js';
import type { Post, Told } from './post.js';
import type { Person } from './table.js';

export const ERROR_CODES = [
  'long',
  'unknown',
  'syntax',
  'state',
  'taken',
  'game',
  'table',
  'option',
  'full',
  'busy',
  'turn',
  'illegal',
] as const;
export type Code = (typeof ERROR_CODES)[number];

/** What the protocol says of one line from one client, at one moment. */
export class Ruling {
  /** Every code that fits. With none, the command must be accepted. */
  readonly codes = new Set<Code>();
  /** The clause that accepting it would break. With none, it may be accepted. */
  forbiddenBy: ClauseId | undefined;
  /** What accepting it does. With none, the protocol does not say. */
  effect: ((told: Told, post: Post<Person>) => void) | undefined;
  /** It changes nothing on the server. */
  isQuery = false;
  /** Whether the line is a command at all. */
  replies: 'once' | 'never' | 'perhaps' = 'once';

  /** `clause` answers for the command when it is in order. */
  constructor(
    readonly verb: string,
    public clause: ClauseId,
  ) {}

  refuseIf(holds: unknown, clause: ClauseId, ...codes: Code[]): void {
    if (!holds) return;
    this.forbiddenBy ??= clause;
    this.mayRefuseIf(true, ...codes);
  }

  mayRefuseIf(holds: unknown, ...codes: Code[]): void {
    if (holds) for (const code of codes) this.codes.add(code);
  }

  permits(accepted: boolean): boolean {
    return accepted ? this.forbiddenBy === undefined : this.codes.size > 0;
  }
}
