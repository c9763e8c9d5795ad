// What a client has put on its screen, and how much of it is the client's own.
import { essenceOf } from './script.js';

const CHOICE = /(?:^|[\s[(])\d ?[-.)\]]+ ?\p{L}/gmu;

function wordsOf(lines: readonly string[]): string[] {
  return lines.flatMap((line) => line.toLowerCase().match(/\p{L}+|\P{ASCII}/gu) ?? []);
}

/** A client may print a reply without its prefix. */
function holds(text: string, line: string): boolean {
  const essence = essenceOf(line.replace(/^(?:\+Ok|-Err)\./, ''));
  return essence !== '' && essenceOf(text).includes(essence);
}

export class Screen {
  /** Those that a line end has closed, in order. */
  readonly lines: string[] = [];
  /** When it last showed something that it had been told. */
  caughtUpAt = 0;
  /** What was typed and what the server said. */
  private readonly told: string[] = [];
  private unshown: string[] = [];
  private atMark: { count: number; all: string[] } = { count: 0, all: [] };

  constructor(
    /** What is in sight now. */
    readonly rows: () => string[],
    /** What the client prints when all goes well. */
    private readonly usual: readonly string[],
  ) {}

  add(line: string): void {
    this.lines.push(line);
    if (this.unshown.some((each) => holds(line, each))) this.caughtUpAt = performance.now();
    this.unshown = this.unshown.filter((each) => !holds(line, each));
  }

  expect(lines: readonly string[]): void {
    this.told.push(...lines);
    this.unshown.push(...lines);
  }

  /** What follows is new. */
  mark(): void {
    this.atMark = { count: this.lines.length, all: this.all };
  }

  /** All that has ever been in sight. */
  get all(): string[] {
    return [...new Set([...this.lines, ...this.rows()])];
  }

  get news(): string {
    return this.all.filter((line) => !this.atMark.all.includes(line)).join('\n');
  }

  /** The last row, unless it only repeats what the client was told. */
  get prompt(): string {
    const row = this.rows().at(-1) ?? '';
    return this.told.some((line) => line !== '' && row.endsWith(line)) ? '' : row;
  }

  /** The new lines that are neither what was typed nor what the server said. */
  get ownLines(): string[] {
    const isOwn = (line: string): boolean =>
      /[\p{L}\P{ASCII}]/u.test(line) && !this.told.some((each) => holds(line, each));
    return this.lines.slice(this.atMark.count).filter(isOwn);
  }

  /** Since the mark it has said something that is none of its usual prompts and labels. A bare `null` says nothing. */
  get hasSpoken(): boolean {
    const before = [...this.usual, ...this.atMark.all];
    const known = new Set(wordsOf([...before, ...this.told, 'null']));
    const isNew = (line: string): boolean =>
      !/\bnull\b/.test(line) && essenceOf(line) !== '' && !before.some((each) => holds(each, line));
    return wordsOf(this.all).some((word) => !known.has(word)) || this.ownLines.some(isNew);
  }

  /** It has shown numbered choices. A list of commands may look the same. */
  get offersChoices(): boolean {
    return this.all.join('\n').match(CHOICE)?.[1] !== undefined;
  }

  hasShown(line: string): boolean {
    return holds(this.all.join(''), line);
  }
}
