/** How the bench writes a hole, whatever symbol the server shows. */
export const HOLE = '_';
/** The second cell of a letter, on a server that shows a hole for each byte. */
export const SECOND_BYTE = '';

export interface PanelStyle {
  /** The symbol that the server shows for a hole. */
  readonly hole: string;
  /** Cells stand apart, as in hangman: `_ _   _ _ _`. */
  readonly spaced: boolean;
  /** What stands before the first hole and after the last in the opening panel, such as `¿` and `?`. */
  readonly lead: string;
  readonly tail: string;
  /** The cells of the opening panel. */
  readonly blank: readonly string[];
}

/** The phrase as far as it is revealed, from its first hole to its last. */
export class Panel {
  constructor(
    readonly cells: readonly string[],
    readonly style: PanelStyle,
  ) {}

  /** With `_` for each hole. Once there are none, this is the phrase. */
  get text(): string {
    const shown = this.style.lead + this.cells.join('') + this.style.tail;
    if (!this.style.spaced) return shown.replaceAll(' / ', ' ');
    const words = shown.split(/ +[/|] +| {2,}/).map((word) => word.replaceAll(' ', ''));
    return words.join(' ').replace(/([,;:])(?=[^ ])/g, '$1 ');
  }

  get holes(): number {
    return this.cells.filter((cell) => cell === HOLE).length;
  }

  get words(): number {
    return this.text.split(/ +/).length;
  }

  get hasHolePerByte(): boolean {
    return this.cells.includes(SECOND_BYTE);
  }

  /** The letters that have been revealed. One that was visible from the start is not among them. */
  get revealed(): string[] {
    return this.lettersIn(this.style.blank);
  }

  /** A punctuation mark that the opening panel showed as a hole. */
  get lateMark(): string | undefined {
    return this.cells.find(
      (cell, at) => this.style.blank[at] === HOLE && cell !== HOLE && /\p{P}/u.test(cell),
    );
  }

  /** The letters shown here that are holes in the other panel. */
  gainsOver(other: Panel): string[] {
    return this.lettersIn(other.cells.length === this.cells.length ? other.cells : this.style.blank);
  }

  /** All that either panel shows, for a server may forget what it revealed. */
  merge(later: Panel): Panel {
    if (later.style.blank.length !== this.cells.length) return later;
    const cells = later.cells.map((cell, at) => (cell === HOLE ? (this.cells[at] ?? cell) : cell));
    return new Panel(cells, later.style);
  }

  /** With this letter in every hole that is left. */
  filledWith(letter: string): Panel {
    const capitals = this.revealed.every((cell) => cell === cell.toUpperCase());
    const cells = this.cells.map((cell) => (cell !== HOLE ? cell : capitals ? letter.toUpperCase() : letter));
    return new Panel(cells, this.style);
  }

  /** As it would have opened, with its plain letters hidden. */
  blanked(): Panel {
    const { style } = this.inPlay();
    return new Panel(style.blank, style);
  }

  /** One that was read as an opening, with its plain letters taken as revealed. */
  inPlay(): Panel {
    const shown = this.style.lead + this.cells.join('') + this.style.tail;
    const whole = shown.replace(/[A-Za-z]/g, HOLE);
    const [from, to] = [whole.indexOf(HOLE), whole.lastIndexOf(HOLE) + 1];
    const blank = [...whole.slice(from, to)];
    return new Panel([...shown.slice(from, to)], {
      ...this.style,
      lead: whole.slice(0, from),
      tail: whole.slice(to),
      blank,
    });
  }

  private lettersIn(holesOf: readonly string[]): string[] {
    return this.cells.filter((cell, at) => holesOf[at] === HOLE && /[^\p{P}\s]/u.test(cell));
  }

  sameAs(other: Panel): boolean {
    return this.cells.join('') === other.cells.join('');
  }
}

/** A panel, and where it stands in its line. */
export interface PanelMatch {
  readonly panel: Panel;
  readonly start: number;
  readonly end: number;
}
