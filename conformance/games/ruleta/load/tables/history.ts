import type { WireEvent } from '../../../../kit/wire.js';

/** One command of a round. Seats are numbered from 0, in no order that the server knows. */
export interface Call {
  readonly seat: number;
  /** Undefined for `SALIR`. */
  readonly letter: string | undefined;
  readonly refused: boolean;
  /** It was refused, but not in the words for a move out of turn. */
  readonly oddlyRefused: boolean;
  /** How often the round's panels show the letter. */
  readonly found: number;
  /** The words announce a hit that no panel shows, so the turn may have stayed or passed. */
  readonly mayHaveHit: boolean;
}

/** What one seat sent and got. */
export interface View {
  readonly seat: number;
  readonly sent: string;
  readonly text: string;
  readonly events: readonly WireEvent[];
}

/** Commands that were all in flight at once. Each was answered before the next round began. */
export interface Round {
  /** The seats that were in the game as it began. */
  readonly present: readonly number[];
  /** In the order of sending. */
  readonly calls: readonly Call[];
  /** The table had been silent for a while, so no turn was still being handed over. */
  readonly calm: boolean;
  /** The letters shown before it, sorted. */
  readonly before: string;
  /** The same for each panel that anyone was sent. */
  readonly panels: readonly string[];
  /** A refusal or one panel for every seat accounts for each move, so nothing is still to come. */
  readonly tidy: boolean;
  /** No accent or capital leaves a doubt about what its hits are worth. */
  readonly priceable: boolean;
  readonly views: readonly View[];
  /** A seat that was sent nothing at all. */
  readonly silent: View | undefined;
  /** A seat that was sent a move of another table. */
  readonly overheard: View | undefined;
}

/** One seat sent a wrong phrase, which makes the server show the scores. */
export interface Ending {
  readonly solver: number;
  /** Every number that some seat was shown. */
  readonly numbers: readonly number[];
  readonly views: readonly View[];
}

export interface History {
  /** The account at each seat. */
  readonly names: readonly string[];
  readonly rounds: readonly Round[];
  readonly ending?: Ending | undefined;
}

export function sorted(letters: Iterable<string>): string {
  return [...letters].sort().join('');
}

export function playedIn({ calls }: Round): boolean {
  return calls.some(({ letter, refused }) => letter !== undefined && !refused);
}
