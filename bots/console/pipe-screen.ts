import type { Readable } from 'node:stream';
import iconv from 'iconv-lite';
import { decode } from '../../protocol/encoding.js';
import type { Screen } from './screen.js';

/** Past any message limit: a longer line is cut here, and is still refused as too long. */
const MAX_LINE_LENGTH = 64 * 1024;

/** Reads as it goes, since a script may wait between commands. PowerShell's `>` writes UTF-16. */
async function* linesOf(input: Readable): AsyncGenerator<string> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  let textOf = (line: string): string => decode(Buffer.from(line, 'latin1'));
  let unfinished = '';
  for await (const chunk of input as AsyncIterable<Buffer>) {
    if (!decoder && /^(?:fffe|feff)/.test(chunk.toString('hex', 0, 2))) {
      decoder = iconv.getDecoder('utf-16');
      textOf = (line): string => line;
    }
    decoder ??= iconv.getDecoder('latin1');
    const lines = (unfinished + decoder.write(chunk)).split(/[\r\n]/);
    unfinished = (lines.pop() ?? '').slice(0, MAX_LINE_LENGTH);
    yield* lines.map(textOf);
  }
  yield textOf(unfinished + (decoder?.end() ?? ''));
}

/** The client's own notices stay out of the output. */
export class PipeScreen implements Screen {
  readonly isInteractive = false;
  readonly commands = this.read();
  private isClosed = false;

  constructor(
    private readonly input: Readable,
    private readonly output: NodeJS.WritableStream,
    private readonly errors: NodeJS.WritableStream,
  ) {}

  show(lines: readonly string[]): void {
    if (lines.length > 0) this.output.write(`${lines.join('\n')}\n`);
  }

  pin(lines: readonly string[]): void {
    this.show(lines);
  }

  prompt(text: string): void {
    this.show([text.trimEnd()]);
  }

  notify(notice: string): void {
    this.errors.write(`${notice}\n`);
  }

  close(): void {
    this.isClosed = true;
    this.input.destroy();
  }

  private async *read(): AsyncGenerator<string> {
    try {
      yield* linesOf(this.input);
    } catch (error) {
      if (!this.isClosed) throw error;
    }
  }
}
