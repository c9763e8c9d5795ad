// It imports nothing, since every command's start loads it for the flags.
export const TERMINATORS = ['lf', 'crlf', 'nul', 'none', 'write-utf'] as const;
export const ENCODINGS = ['utf-8', 'windows-1252'] as const;

/** How the client writes. The statement leaves it open, so students' servers differ. */
export interface WireFormat {
  readonly terminator: (typeof TERMINATORS)[number];
  readonly encoding: (typeof ENCODINGS)[number];
  /** Pads each message with NULs to this many bytes. */
  readonly block?: number | undefined;
}
