import type { Message } from '../protocol/text.js';

/** A fault that the fuzzer found, shrunk to what a student can type. */
export interface FuzzFinding {
  /** The case of the record that holds its transcript. */
  readonly caseId: string;
  readonly clause: string;
  readonly message: Message;
  /** One step a line, as the replay file has it. */
  readonly script: readonly string[];
}

export interface FuzzSummary {
  readonly messages: number;
  readonly sequences: number;
  /** The longest message that the server handles whole, or null where none was too long. */
  readonly limit: { readonly characters: number | null; readonly bytes: number | null };
  readonly reached: readonly { readonly state: string; readonly command: string; readonly times: number }[];
  readonly findings: readonly FuzzFinding[];
}
