import { fold, isAscii } from './letters.js';
import { HOLE, Panel, type PanelMatch, SECOND_BYTE } from './panel.js';

/** Prose with this many words of just the right lengths is the phrase. */
const TELLING_WORD_COUNT = 4;

/**
 * Finds the panels of a game in progress by their layout: words of the same lengths as the known
 * panel's. The letters are not trusted, so a wrong panel is still found, and can be judged.
 */
export function findPanels(line: string, known: Panel): PanelMatch[] {
  const matches = findLaidOut(line, known);
  const isSpread = known.style.spaced || known.cells.includes('/');
  return matches.length === 0 && isSpread ? findWrittenOut(line, known) : matches;
}

function findLaidOut(line: string, known: Panel): PanelMatch[] {
  const fits: PanelMatch[] = [];
  const shortest = Math.ceil(known.cells.length / 2);
  for (let start = 0; start + shortest <= line.length; start++) {
    const match = fitAt(line, start, known, false) ?? fitAt(line, start, known, true);
    if (match) fits.push(match);
  }

  // A label and the start of the panel can have the panel's word lengths too, so the best fit wins.
  const matches: PanelMatch[] = [];
  for (const fit of fits.sort((a, b) => likeness(b.panel, known) - likeness(a.panel, known))) {
    if (matches.every(({ start, end }) => fit.end <= start || end <= fit.start)) matches.push(fit);
  }
  return matches.sort((a, b) => a.start - b.start);
}

/** A server that spaces its cells out, or parts its words with slashes, still writes the whole phrase as prose. */
function findWrittenOut(line: string, known: Panel): PanelMatch[] {
  const { text } = known;
  const cells = [...text.slice(text.search(/[_\p{L}]/u)).replace(/[^_\p{L}]+$/u, '')];
  const isGap = (cell: string): boolean => /^[ /|]$/.test(cell);
  const compact = new Panel(cells, { ...known.style, spaced: false, blank: cells });
  return findLaidOut(line, compact).flatMap(({ panel, start, end }) => {
    const shown = panel.cells.filter((cell) => !isGap(cell));
    const spread = known.cells.map((cell) => (isGap(cell) ? cell : (shown.shift() ?? HOLE)));
    const whole = new Panel(spread, known.style);
    return whole.holes === 0 && shown.length === 0 ? [{ panel: whole, start, end }] : [];
  });
}

/** A letter in a hole may be news. Anything else that differs from what is known speaks against a fit. */
function likeness({ cells }: Panel, known: Panel): number {
  const worths = cells.map((cell, at): number => {
    const expected = known.cells[at] ?? '';
    if (fold(cell) === fold(expected)) return 1;
    return expected === HOLE && /^\p{L}?$/u.test(cell) ? 0 : -1;
  });
  return worths.reduce((sum, worth) => sum + worth, 0);
}

function fitAt(line: string, start: number, known: Panel, holePerByte: boolean): PanelMatch | undefined {
  const cells: string[] = [];
  let end = start;
  while (cells.length < known.cells.length) {
    const shown = line[end++];
    const expected = known.cells[cells.length];
    if (shown === undefined || (shown === ' ') !== (expected === ' ')) return undefined;
    const next = known.cells[cells.length + 1];
    cells.push(shown === known.style.hole ? HOLE : shown);
    const wide = next === SECOND_BYTE || (holePerByte && next === HOLE && expected === HOLE);
    if (wide && !isAscii(shown) && shown !== known.style.hole) cells.push(SECOND_BYTE);
  }
  // What looked like a word of one letter was a dash before the panel, and this line has none.
  const endsAWord =
    known.cells[1] === ' ' && /^[a-z][b-xz]$/.test(line.slice(Math.max(0, start - 1), start + 1));
  if (endsAWord && known.cells[0] === HOLE) cells[0] = HOLE;
  const panel = new Panel(cells, known.style);
  const standsAlone = !isCell(line[start - 1], known) && !isCell(line[end], known);
  return isConvincing(panel, known, standsAlone) ? { panel, start, end } : undefined;
}

function isCell(character: string | undefined, { style }: Panel): boolean {
  return character === style.hole || /[a-z]/.test(character ?? '');
}

function isConvincing(panel: Panel, known: Panel, standsAlone: boolean): boolean {
  const places = known.cells.flatMap((cell, at) => (cell === ' ' ? [] : [at]));
  const agreeing = places.filter((at) => {
    const cell = panel.cells[at] ?? '';
    return cell === HOLE || fold(cell) === fold(known.cells[at] ?? '');
  });
  const agreement = agreeing.length / places.length;
  if (known.words === 1) return standsAlone && agreement >= 0.5;
  return agreement >= 0.5 || (standsAlone && known.words >= TELLING_WORD_COUNT && !known.style.spaced);
}
