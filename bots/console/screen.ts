/** Where commands come from and replies go: a terminal, or pipes. */
export interface Screen {
  /** A person, who sees at once what went wrong and tries again. */
  readonly isInteractive: boolean;
  /** Ends when the input does, or when the screen is closed. */
  readonly commands: AsyncIterable<string>;
  /** Resolves on Ctrl-C: the user wants out now, whatever is still to be sent or answered. */
  readonly interrupted?: Promise<void>;
  show(lines: readonly string[]): void;
  /** A terminal keeps these lines just above the prompt, until the next call replaces them. */
  pin(lines: readonly string[]): void;
  /** What the next line of input is for. */
  prompt(text: string): void;
  /** The client's own words. */
  notify(notice: string): void;
  close(): void;
}

/** What a game adds to a terminal. */
export interface TerminalOptions {
  /** In readline's terms: the candidates, and the text that they replace. */
  complete?(line: string): [candidates: string[], replaced: string];
  paint?(line: string): string;
}
