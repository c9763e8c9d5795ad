// Passages as tables, with each line beside the one that it matches.
import { type ComponentChild, h } from 'preact';
import { clipped, plainText } from '../../text/visible.js';
import { highlightedLines, visibleCode } from '../html/code.js';
import { el } from '../html/elements.js';
import type { CodeFile, Passage } from './model.js';

const LONGEST_LINE = 240;
/** Of a longer stretch with no match, such as a comment, only so many lines are shown. */
const MOST_UNMATCHED = 6;
/** Of both sides together, for one page. */
const MOST_LINES = 2000;
const MOST_CHARACTERS = 80_000;

export const SIDE_BY_SIDE_STYLES = `
.passage { table-layout: fixed; }
.passage th { overflow-wrap: anywhere; }
.passage td { padding: 0; border: 0; vertical-align: top; font: .78rem/1.45 var(--mono); font-variant-ligatures: none; }
.passage td + td { border-left: 1px solid var(--line); }
.passage td div { padding-left: 6ch; min-height: 1.45em; white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 2; }
.passage td div::before { content: attr(data-n); display: inline-block; width: 5ch; margin: 0 1ch 0 -6ch; text-align: right; color: var(--soft); }
.passage .m { background: var(--warn-tint); }
.passage .m::before { font-weight: 700; color: var(--ink); }
@media screen and (max-width: 40rem) { .passage td { font-size: .62rem; } .passage td div { white-space: pre-line; } }
`;

class Lines {
  readonly #starts: number[];
  #highlighted: ComponentChild[][] | undefined;

  constructor(private readonly file: CodeFile) {
    this.#starts = [
      0,
      ...Array.from(file.text.matchAll(/\n/g), ({ index }) => index + 1),
      file.text.length + 1,
    ];
  }

  /** The line of an offset, which is not before line `from`. */
  at(offset: number, from: number): number {
    let line = from;
    while ((this.#starts[line + 1] ?? Number.POSITIVE_INFINITY) <= offset) line++;
    return line;
  }

  /** A long line is shown from where it first matches. */
  shown(line: number, match: number | undefined): { node: ComponentChild; length: number } {
    const [start = 0, next = 0] = this.#starts.slice(line, line + 2);
    const { text, tree } = this.file;
    this.#highlighted ??= highlightedLines(text, tree);
    const content =
      next - start > LONGEST_LINE
        ? visibleCode(clipped(text.slice(match ?? start, next - 1), LONGEST_LINE))
        : this.#highlighted[line];
    return {
      node: h('div', { 'data-n': line + 1, class: match === undefined ? undefined : 'm' }, content),
      length: Math.min(LONGEST_LINE, next - start),
    };
  }
}

/** A line, with the offset of its first match if it has one. Null stands for lines left out. */
type Cell = ({ line: number; match?: number } | null)[];

/** A row begins wherever both sides begin a line. */
function rowsOf({ matches }: Passage, sides: readonly Lines[]): Cell[][] {
  const rows: Cell[][] = [];
  let last = [-1, -1];
  for (const offsets of matches) {
    const lines = offsets.map((offset, side) => sides[side]?.at(offset, Math.max(0, last[side] ?? 0)) ?? 0);
    for (const [side, cell] of rows.at(-1)?.entries() ?? []) {
      const [from, to] = [(last[side] ?? 0) + 1, lines[side] ?? 0];
      for (let line = from; line < Math.min(to, from + MOST_UNMATCHED); line++) cell.push({ line });
      if (to > from + MOST_UNMATCHED) cell.push(null);
    }
    if (lines.every((line, side) => line !== last[side])) rows.push([[], []]);
    for (const [side, line] of lines.entries())
      if (line !== last[side]) rows.at(-1)?.[side]?.push({ line, match: offsets[side] });
    last = lines;
  }
  return rows;
}

/** As many as fit one page. `heads` name the two sides. */
export function sideBySide(
  passages: readonly Passage[],
  heads: readonly string[],
): { tables: ComponentChild[]; isCut: boolean } {
  const known = new Map<CodeFile, Lines>();
  const linesOf = (file: CodeFile): Lines => {
    const lines = known.get(file) ?? new Lines(file);
    known.set(file, lines);
    return lines;
  };
  let [lines, characters, isCut] = [0, 0, false];
  const fits = (): boolean => {
    isCut ||= lines >= MOST_LINES || characters >= MOST_CHARACTERS;
    return !isCut;
  };
  const cellOf = (cell: Cell, side: Lines | undefined): ComponentChild[] =>
    cell.map((entry) => {
      if (!side || !fits()) return null;
      const { node, length } = entry ? side.shown(entry.line, entry.match) : { node: el('', '⋯'), length: 1 };
      [lines, characters] = [lines + 1, characters + length];
      return node;
    });
  const tables = passages.flatMap((passage) => {
    if (!fits()) return [];
    const sides = passage.files.map(linesOf);
    const head = passage.files.map(({ path }, side) =>
      el('th', heads[side], ': ', el('code', plainText(path.slice(-LONGEST_LINE)))),
    );
    characters += LONGEST_LINE;
    const rows = rowsOf(passage, sides).map(
      (row) =>
        fits() &&
        el(
          'tr',
          row.map((cell, side) => el('td', cellOf(cell, sides[side]))),
        ),
    );
    return [el('.card', el('table.passage', el('thead', el('tr', head)), el('tbody', rows)))];
  });
  return { tables, isCut };
}
