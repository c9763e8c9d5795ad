export const TERMINATORS = ['lf', 'crlf', 'nul', 'none', 'write-utf'] as const;
export const ENCODINGS = ['utf-8', 'windows-1252'] as const;

export type Terminator = (typeof TERMINATORS)[number];

/** How the client writes. The statement leaves it open, so students' servers differ. */
export interface WireFormat {
  readonly terminator: Terminator;
  readonly encoding: (typeof ENCODINGS)[number];
  /** Pads each message with NULs to this many bytes. */
  readonly block?: number | undefined;
}
