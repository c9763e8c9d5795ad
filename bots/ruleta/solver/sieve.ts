import { letterSet, placeOf } from './alphabet.js';
import { type Board, HOLE, type Slot } from './board.js';

const ACCENTABLE = letterSet('aeiouñ');

/** Quick tests that rule out nearly all the words that cannot fill a slot, before the full fit. */
export class Sieve {
  /** Letters that were tried and that the slot does not show. */
  readonly absent: number;
  /** Those of them that no quirk could hide, but for a capital. */
  private readonly excluded: number;
  private readonly shown: number;
  private readonly mayHideCapital: boolean;
  /** For each cell, the letters that it may stand for. */
  private readonly cells: Int32Array;

  constructor({ cells, shown }: Slot, { asked }: Board) {
    this.shown = shown;
    this.absent = asked & ~shown;
    this.excluded = this.absent & ~ACCENTABLE;
    this.mayHideCapital = cells.startsWith(HOLE);
    this.cells = Int32Array.from(cells, (cell) =>
      cell === HOLE ? 0 : letterSet(cell === 'n' ? 'nñ' : cell),
    );
  }

  /** The first place from `from` whose `letterSet` passes, or the length of the list. */
  next(letterSets: Int32Array, from: number): number {
    const { shown, excluded, mayHideCapital } = this;
    for (let at = from; at < letterSets.length; at++) {
      const letters = letterSets[at] as number;
      if ((letters & shown) !== shown) continue;
      const hidden = letters & excluded;
      if (hidden === 0 || (mayHideCapital && (hidden & (hidden - 1)) === 0)) return at;
    }
    return letterSets.length;
  }

  /** Whether the word at `start` has each shown letter in its place, or up to `spare` cells before it. */
  linesUp(text: string, start: number, spare: number): boolean {
    for (let at = 0; at < this.cells.length; at++) {
      const letters = this.cells[at];
      if (!letters) continue;
      let near = 0;
      for (let from = Math.max(0, at - spare); from <= at; from++) {
        near |= 1 << placeOf(text.charCodeAt(start + from));
      }
      if ((near & letters) === 0) return false;
    }
    return true;
  }
}
