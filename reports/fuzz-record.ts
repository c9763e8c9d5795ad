import type { Message } from '../text/messages.js';

/** A fault that the fuzzer found, shrunk to what a student can type. */
export interface FuzzFinding {
  /** The case of the record that holds its transcript. */
  readonly caseId: string;
  readonly clause: string;
  readonly message: Message;
  /** One step a line, as the replay file has it. */
  readonly script: readonly string[];
  /** False for a death that could not be tried again, or did not come again: the script is all that was sent. */
  readonly shrunk?: boolean;
}

/** The longest message that the server handles whole, or null where none was too long. */
export interface FuzzLimit {
  /** Of ASCII text. */
  readonly characters: number | null;
  /** More than `characters` where the server counts characters, and takes two bytes for an ñ. */
  readonly bytes: number | null;
  /** The characters of the longest message made of ñ, where that could be told. */
  readonly accented?: number;
  /** The longest message that was tried. Zero where the limit could not be measured. */
  readonly triedUpTo?: number;
}

export interface FuzzSummary {
  readonly messages: number;
  readonly sequences: number;
  readonly limit: FuzzLimit;
  readonly reached: readonly { readonly state: string; readonly command: string; readonly times: number }[];
  readonly findings: readonly FuzzFinding[];
  /** The file that `--replay` takes. */
  readonly savedTo?: string;
  /** The ids of what was seen, and did not come again when tried. It is no finding. */
  readonly unrepeated?: readonly string[];
}
