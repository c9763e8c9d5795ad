import type { Source } from '../../../protocol/ruleta/client/guesser.js';
import { HOLE } from '../../../protocol/ruleta/panel.js';
import { hasAccent, placeOf, plain } from './alphabet.js';
import type { Board, Slot } from './board.js';
import { CLOSING_MARK, type Fit, OPENING_MARK, Quirk, SECOND_BYTE } from './fit.js';
import type { Style } from './server-style.js';

/** With this many letters tried, a hole that is left calls for an explanation. */
const NEARLY_ALL = 24;
const KNOWN_FAULT = 0.005;
const UNKNOWN_FAULT = 1e-5;

/** What `read` finds if the server failed to reveal some letters, so that any may be behind any hole. */
export function withLostLetters(board: Board, read: (open: Board) => Reading[]): Reading[] {
  const odds = oddsOfLostLetters(board);
  if (odds === 0) return [];
  return read({ ...board, tried: new Set(), asked: 0 })
    .filter(({ fits }) => quirksOf(fits) === 0)
    .map((reading) => ({ ...reading, weight: reading.weight * odds, losesLetters: true }));
}

function oddsOfLostLetters({ panel, tried }: Board): number {
  if (tried.size < NEARLY_ALL || !panel.includes(HOLE)) return 0;
  const shown = panel.match(/\p{L}/gu) ?? [];
  const showsFirstOnly = new Set(shown).size === shown.length;
  const skipsLastCell = /^[^_]*_$/.test(panel);
  return showsFirstOnly || skipsLastCell ? KNOWN_FAULT : UNKNOWN_FAULT;
}

/** One word for each slot of a board. */
export interface Reading {
  readonly fits: readonly Fit[];
  /** The probability of this phrase and this panel together. */
  readonly weight: number;
  readonly source: Source;
  /** The punctuation that its source has before each word, and after the last. */
  readonly marks?: readonly string[];
  /** It holds only if the server left holes for letters that it should have revealed. */
  readonly losesLetters?: boolean;
}

export function quirksOf(fits: readonly Fit[]): number {
  return fits.reduce((quirks, fit) => quirks | fit.quirks, 0);
}

/** The ways to send a reading, the likeliest first: its holes may be filled with accents or without. */
export function spellings(reading: Reading, board: Board, known: Style): string[] {
  const isVerbatim = reading.source === 'remembered';
  const letterCase =
    isVerbatim && known.letterCase !== 'upper' ? undefined : (known.letterCase ?? 'sentence');
  if (reading.losesLetters)
    return [write(reading, { ...board, tried: new Set() }, { accents: isVerbatim, letterCase })];
  const accents = isVerbatim || (accentsIn(reading, board) ?? known.accents ?? true);
  const styles = [accents, !accents].map((choice): Style => ({ accents: choice, letterCase }));
  return [...new Set(styles.map((style) => write(reading, board, style)))];
}

/** Whether this server writes accents, if the panel tells where the reading has one. */
function accentsIn({ fits }: Reading, { slots }: Board): boolean | undefined {
  if (quirksOf(fits) & (Quirk.strictAccents | Quirk.holePerByte)) return true;
  const shown = slots.flatMap(({ cells }, place) =>
    [...cells].filter((cell, at) => cell !== HOLE && hasAccent(fits[place]?.layout[at] ?? '')),
  );
  return shown.length > 0 && !hasAccent(shown.join('')) ? false : undefined;
}

function write(reading: Reading, board: Board, style: Style): string {
  const cells = board.panel.split('');
  board.slots.forEach((slot, place) => {
    const layout = recase(reading.fits[place], slot, style);
    for (let at = 0; at < layout.length; at++) {
      if (slot.cells[at] !== HOLE) continue;
      const isLetter = placeOf(layout.charCodeAt(at)) >= 0;
      cells[slot.start + at] = isLetter
        ? writeLetter(layout, at, board, style)
        : writeMark(reading, place, at, board);
    }
  });
  return cells.join('');
}

function recase(fit: Fit | undefined, slot: Slot, { letterCase }: Style): string {
  const layout = fit?.layout ?? '';
  if (letterCase === 'upper') return layout.toUpperCase();
  if (letterCase === 'lower' && !((fit?.quirks ?? 0) & Quirk.hiddenCapitals)) return layout.toLowerCase();
  const opens = letterCase === 'sentence' && slot.opensSentence;
  return opens ? layout.replace(/\p{L}/u, (initial) => initial.toUpperCase()) : layout;
}

function writeLetter(layout: string, at: number, { tried }: Board, { accents }: Style): string {
  const written = layout.charAt(at);
  const bare = plain(written.toLowerCase());
  if (accents || layout[at + 1] === SECOND_BYTE || tried.has(bare)) return written;
  return written === written.toLowerCase() ? bare : bare.toUpperCase();
}

function writeMark({ fits, marks }: Reading, place: number, at: number, board: Board): string {
  const layout = fits[place]?.layout ?? '';
  if (layout[at] === SECOND_BYTE) return '';
  const opening = (where: number): string =>
    marks?.[where]?.match(/[¿¡"«(]/)?.[0] ?? (board.panel.includes('!') ? '¡' : '¿');
  if (layout[at] === OPENING_MARK) return opening(place);
  const known = marks?.[place + 1]?.replace(/[\s¿¡«(]/g, '')[at - layout.indexOf(CLOSING_MARK)];
  if (known) return known;
  if (layout.endsWith(CLOSING_MARK.repeat(2))) return '.';
  if (place < fits.length - 1) return ',';
  const opened = fits.findLastIndex((fit) => fit.layout.startsWith(OPENING_MARK));
  if (opened < 0) return '.';
  return opening(opened) === '¡' ? '!' : '?';
}
