import { decode } from '../../../protocol/encoding.js';
import { plainText } from '../../../text/visible.js';

/** A line with no end is shown in pieces of about this size. */
const MAX_LINE_BYTES = 4096;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with ESC
const COLOUR_CODE = /\x1b\[[\d;]*m/g;

/** Colours are dropped. Any other control is spelt out, so a server cannot drive the terminal. */
function harmless(bytes: string): string {
  return plainText(decode(Buffer.from(bytes, 'latin1')).replace(COLOUR_CODE, '').replaceAll('\t', '    '));
}

function shown(lines: readonly string[]): string[] {
  return lines.map(harmless).filter((line) => line.trim() !== '');
}

/** Cuts whatever a server sends into lines that are safe to print. NUL padding leaves no trace. */
export class ServerText {
  private unfinished = '';

  add(chunk: Buffer): string[] {
    const lines = (this.unfinished + chunk.toString('latin1')).split(/[\r\n\0]+/);
    this.unfinished = lines.pop() ?? '';
    return shown(lines).concat(this.unfinished.length > MAX_LINE_BYTES ? this.flush() : []);
  }

  /** For when the server has gone quiet: many never end their lines. */
  flush(): string[] {
    const rest = this.unfinished;
    this.unfinished = '';
    return shown([rest]);
  }
}
