import type { Outcome, Status, Step } from '../../reports/class/model.js';
import type { RunRecord } from '../../reports/record.js';
import type { Catalogue, Message } from '../../text/messages.js';
import type { Limits } from './limits.js';
import type { Sandbox } from './sandbox/bubblewrap.js';

/** What an override file says of building and starting. */
export interface Instructions {
  readonly folder?: string | undefined;
  /** The main file of the server, among several. */
  readonly server?: string | undefined;
  readonly build?: string | undefined;
  readonly launch?: string | undefined;
  /** The command that starts the client. */
  readonly client?: string | undefined;
}

export interface ClientJob {
  /** The program and arguments that judge a client, but for which client. */
  readonly judge: readonly string[];
  readonly flagsToRepeat: readonly string[];
  readonly outcomeFile: string;
}

export interface JudgedClient {
  /** Why there is no record. */
  readonly reason: Message | null;
  readonly record?: RunRecord;
  readonly steps: readonly Step[];
  readonly texts: Catalogue;
}

/** All that a worker needs for one submission. It travels as JSON. */
export interface Job {
  /** The submission's files, as the worker sees them. */
  readonly root: string;
  readonly instructions: Instructions;
  readonly sandbox: Sandbox | null;
  readonly limits: Limits;
  readonly libraries: string | null;
  readonly port: number;
  /** Words that a server of this game has in its sources, in lower case. */
  readonly words: readonly string[];
  /** The program and arguments that judge a server, but for which server. */
  readonly judge: readonly string[];
  readonly outcomeFile: string;
  /** Null where the game or the policy judges no client. */
  readonly client: ClientJob | null;
}

export function unjudged(status: Status, reason: Message, steps: readonly Step[] = []): Outcome {
  return { status, reason, notes: [], steps };
}
