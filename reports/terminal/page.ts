import picocolors from 'picocolors';
import type { Language, Message } from '../../text/messages.js';
import type { RunRecord, Verdict } from '../record.js';
import { Translator } from '../translator.js';

const NARROWEST = 50;
/** Prose is hard to read in longer lines. */
const WIDEST = 120;
/** Someone who runs this few cases wants to see each of them. */
const FEW_CASES = 8;
/** A visible escape, or else one character. */
const UNBREAKABLE = /\\(?:x[\dA-F]{2}|u\{[\dA-F]+\}|0\{×\d+\}|.)|./gu;

const MARKS = {
  pass: ['√', 'green'],
  warn: ['!', 'yellow'],
  fail: ['×', 'red'],
  blocked: ['-', 'red'],
  inconclusive: ['?', 'cyan'],
  skipped: [' ', 'dim'],
  error: ['!', 'magenta'],
} as const;

export interface TerminalOptions {
  readonly language: Language;
  readonly colour: boolean;
  readonly width: number;
  readonly verbose: boolean;
}

export type Paint = (text: string) => string;
const unpainted: Paint = (text) => text;

/** Breaks anywhere but inside an escape. */
export function chop(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const piece of text.match(UNBREAKABLE) ?? []) {
    if (line.length + piece.length > width) {
      lines.push(line);
      line = '';
    }
    line += piece;
  }
  return [...lines, line];
}

/** Breaks between words, and keeps the spacing within a line: it may be the very fault that is quoted. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ').flatMap((long) => chop(long, width))) {
    const line = lines.at(-1);
    if (line !== undefined && line.length + 1 + word.length <= width)
      lines[lines.length - 1] = `${line} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** Joins the blocks that hold anything, with a blank line between them. */
export function spaced(blocks: readonly (readonly string[])[]): string[] {
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index > 0 ? ['', ...block] : block));
}

/** A translator that also knows the measures and colours of the terminal that it goes to. */
export class Page extends Translator {
  readonly width: number;
  readonly colours: ReturnType<typeof picocolors.createColors>;
  readonly showsEveryCase: boolean;

  constructor(record: RunRecord, { language, colour, width, verbose }: TerminalOptions) {
    super(record, language);
    this.width = Math.min(Math.max(width, NARROWEST), WIDEST);
    this.colours = picocolors.createColors(colour);
    this.showsEveryCase =
      verbose || record.cases.filter(({ verdict }) => verdict !== 'skipped').length <= FEW_CASES;
  }

  markOf(verdict: Verdict): [mark: string, paint: Paint] {
    const [mark, colour] = MARKS[verdict];
    return [`${mark} `, this.colours[colour]];
  }

  /** The text follows `lead` and hangs under itself. */
  paragraph(lead: string, text: string, paint: { lead?: Paint; text?: Paint } = {}): string[] {
    const { lead: paintLead = unpainted, text: paintText = unpainted } = paint;
    const room = Math.max(this.width - lead.length, NARROWEST / 2);
    return wrap(text, room).map(
      (line, index) => (index === 0 ? paintLead(lead) : ' '.repeat(lead.length)) + paintText(line),
    );
  }

  /** Nothing at all where the body is empty. */
  section(title: Message, body: readonly string[]): string[] {
    if (body.length === 0) return [];
    return [this.colours.bold(`── ${this.own(title)} `.padEnd(this.width, '─')), '', ...body];
  }
}
