/** Where commands come from and replies go: a terminal, or pipes. */
export interface Screen {
  /** A person, who sees at once what went wrong and tries again. */
  readonly isInteractive: boolean;
  /** Ends when the input does, or when the screen is closed. */
  readonly commands: AsyncIterable<string>;
  /** Resolves on Ctrl-C: the user wants out now, whatever is still to be sent or answered. */
  readonly interrupted?: Promise<void>;
  show(serverLines: readonly string[]): void;
  /** The client's own words. */
  notify(notice: string): void;
  close(): void;
}
