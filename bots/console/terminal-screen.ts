import { clearScreenDown, createInterface, cursorTo, type Interface, moveCursor } from 'node:readline';
import type { Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import colours from 'picocolors';
import type { Screen, TerminalOptions } from './screen.js';

/** A prompt, and a second row for a long line typed at it. */
const ROWS_TO_TYPE_IN = 2;

/** Keeps the line being typed at the bottom, and prints all else above it. */
export class TerminalScreen implements Screen {
  readonly isInteractive = true;
  readonly commands: AsyncIterable<string>;
  readonly interrupted: Promise<void>;
  private readonly editor: Interface;
  private isEditing = true;
  private pinned: readonly string[] = [];
  private question = '> ';

  constructor(
    input: NodeJS.ReadableStream,
    private readonly output: Writable & { readonly rows?: number; readonly columns?: number },
    private readonly options: TerminalOptions = {},
  ) {
    const completer = options.complete ?? ((line: string) => [[], line]);
    this.editor = createInterface({ input, output, terminal: true, completer });
    // Taken now, so that lines typed before anyone asks for them are kept.
    const lines = this.editor[Symbol.asyncIterator]();
    this.commands = { [Symbol.asyncIterator]: () => lines };
    this.interrupted = new Promise((resolve) => this.editor.once('SIGINT', resolve));
    input.prependListener('keypress', (key) => {
      // With completion off, as it is during a paste, readline adds text at the end and not at the cursor.
      if (key !== '\t') Object.assign(this.editor, { isCompletionEnabled: true });
      // The line that was entered stays on the screen, and what is pinned must not stay with it.
      if ((key === '\r' || key === '\n') && this.pinned.length > 0) this.redraw([]);
    });
    this.editor.on('line', () => this.redraw());
    this.editor.on('close', () => {
      this.erasePrompt();
      this.isEditing = false;
      this.show(this.pinned);
    });
    this.redraw();
  }

  show(lines: readonly string[]): void {
    if (lines.length > 0) this.print(lines.map(this.options.paint ?? String).join('\n'));
  }

  /** Rows that have scrolled away cannot be erased, so lines that do not fit are printed like any others. */
  pin(lines: readonly string[]): void {
    const { rows, columns } = this.output;
    const rowsOf = (line: string): number =>
      Math.ceil(stripVTControlCharacters(line).length / (columns || Infinity)) || 1;
    const fits = lines.reduce((sum, line) => sum + rowsOf(line), ROWS_TO_TYPE_IN) <= (rows || Infinity);
    this.pinned = fits ? lines : [];
    this.redraw();
    if (!fits || !this.isEditing) this.show(lines);
  }

  prompt(text: string): void {
    if (text === this.question) return;
    this.question = text;
    this.redraw();
  }

  notify(notice: string): void {
    this.print(colours.yellow(notice));
  }

  close(): void {
    if (this.isEditing) this.editor.close();
  }

  private print(text: string): void {
    if (this.isEditing) this.erasePrompt();
    this.output.write(`${text}\n`);
    this.redraw();
  }

  /** In one write, so that nothing flickers. */
  private redraw(pinned = this.pinned): void {
    if (!this.isEditing) return;
    this.editor.setPrompt([...pinned, this.question].join('\n'));
    this.output.cork();
    this.editor.prompt(true);
    this.output.uncork();
  }

  private erasePrompt(): void {
    moveCursor(this.output, 0, -this.editor.getCursorPos().rows);
    cursorTo(this.output, 0);
    clearScreenDown(this.output);
    // Else readline would climb those rows again as it redraws a wrapped line, and erase the new text.
    Object.assign(this.editor, { prevRows: 0 });
  }
}
