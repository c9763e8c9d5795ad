import { clearScreenDown, createInterface, cursorTo, type Interface, moveCursor } from 'node:readline';
import colours from 'picocolors';
import { complete } from './completion.js';
import type { Screen } from './screen.js';

const REFUSAL = /^[-–] ?(?:Err|ERR)\./;
const ACCEPTANCE = /^\+ ?[O0]k\./i;

function painted(line: string): string {
  return line.replace(REFUSAL, colours.red).replace(ACCEPTANCE, colours.green);
}

/** Keeps the line being typed at the bottom, and prints all else above it. */
export class TerminalScreen implements Screen {
  readonly isInteractive = true;
  readonly commands: AsyncIterable<string>;
  readonly interrupted: Promise<void>;
  private readonly editor: Interface;
  private isEditing = true;

  constructor(
    input: NodeJS.ReadableStream,
    private readonly output: NodeJS.WritableStream,
  ) {
    this.editor = createInterface({ input, output, terminal: true, prompt: '> ', completer: complete });
    // Taken now, so that lines typed before anyone asks for them are kept.
    const lines = this.editor[Symbol.asyncIterator]();
    this.commands = { [Symbol.asyncIterator]: () => lines };
    this.interrupted = new Promise((resolve) => this.editor.once('SIGINT', resolve));
    // With completion off, as it is during a paste, readline adds text at the end and not at the cursor.
    input.prependListener('keypress', (key) => {
      if (key !== '\t') Object.assign(this.editor, { isCompletionEnabled: true });
    });
    this.editor.on('line', () => this.editor.prompt());
    this.editor.on('close', () => {
      this.erasePrompt();
      this.isEditing = false;
    });
    this.editor.prompt();
  }

  show(serverLines: readonly string[]): void {
    if (serverLines.length > 0) this.print(serverLines.map(painted).join('\n'));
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
    if (this.isEditing) this.editor.prompt(true);
  }

  private erasePrompt(): void {
    moveCursor(this.output, 0, -this.editor.getCursorPos().rows);
    cursorTo(this.output, 0);
    clearScreenDown(this.output);
    // Else readline would climb those rows again as it redraws a wrapped line, and erase the new text.
    Object.assign(this.editor, { prevRows: 0 });
  }
}
