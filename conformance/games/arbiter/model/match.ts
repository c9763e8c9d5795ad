import type { Line, Options } from '../../../../protocol/arbiter/lines.js';
import type { ClauseId, Trait } from '../rubric.js';
import type { Blame, Due, Post, Told } from './post.js';

/** Who answers for each part of a position. */
export interface Blames {
  readonly scores?: Blame;
  readonly view?: Blame;
  readonly turn?: ClauseId;
  /** For a game that ends too soon, or goes on too long. */
  readonly ending?: Blame;
}

export interface Outcome extends Blames {
  readonly events?: readonly Due[];
  /** If the server gives the turn to the wrong player here, the match can be judged on from there. */
  readonly followsServer?: boolean;
}

/** The lines in which the server told each seat of one position. */
export type Positions = ReadonlyMap<number, readonly Line[]>;

/** The judge's own account of one match. */
export abstract class Match {
  readonly scores: number[];
  /** Those still playing, in order. */
  seated: number[];
  /** Empty once it is over. */
  turn: number[] = [0];
  /** The rules leave the turn with whoever made the last move. */
  movesAgain = false;

  constructor(players: number) {
    this.seated = upTo(players);
    this.scores = this.seated.map(() => 0);
  }

  /** Every move of the game, legal now or not. */
  abstract get moves(): readonly string[];
  abstract isLegal(move: string, seat?: number): boolean;
  abstract view(seat?: number): string[];
  /** `moves` are those of `turn`, in its order. */
  abstract play(
    moves: readonly string[],
    told: Told,
    post: Pick<Post<unknown>, 'object'>,
    positions?: Positions,
  ): Outcome;

  /** The clause that a view breaks by showing these words in place of those, if it gives a secret away. */
  betrayal(_due: string, _got: readonly string[]): ClauseId | undefined {
    return undefined;
  }

  get legal(): string[] {
    return this.moves.filter((move) => this.isLegal(move));
  }

  legalFor(_seat: number): string[] {
    return this.legal;
  }

  get isOver(): boolean {
    return this.turn.length === 0;
  }

  get leaders(): number[] {
    const best = Math.max(...this.seated.map((seat) => this.scores[seat] ?? 0));
    return this.seated.filter((seat) => this.scores[seat] === best);
  }

  /** Gives what the game announces of it. */
  enter(): Due[] {
    this.seated.push(this.scores.push(0) - 1);
    return [];
  }

  /** `goesOn` unless the match is forfeited. */
  leave(seat: number, _goesOn: boolean): Due[] {
    this.seated = this.seated.filter((other) => other !== seat);
    if (this.turn.includes(seat)) this.passTurn();
    return [];
  }

  protected get mover(): number {
    return this.turn[0] ?? 0;
  }

  protected passTurn(): void {
    this.turn = [this.seated.find((seat) => seat > this.mover) ?? this.seated[0] ?? 0];
  }

  protected score(seat: number): void {
    this.scores[seat] = (this.scores[seat] ?? 0) + 1;
  }
}

export interface Range {
  readonly least: number;
  readonly most: number;
  readonly usual: number;
  readonly step?: number;
}

export interface Game {
  readonly name: string;
  readonly traits: readonly Trait[];
  readonly ranges: Readonly<Record<string, Range>> & { readonly players: Range };
  /** It takes late players. */
  readonly isOpen: boolean;
  readonly outlivesLeaving: boolean;
  /** Options for a short match that still has room for a few moves. */
  readonly brief: Options;
  /** Whether an EVENT is one of the game's. A server may send others. */
  announces?(text: string): boolean;
  start(options: Options, positions?: Positions): Match;
}

export function allows({ least, most, step = 1 }: Range, value: number): boolean {
  return value >= least && value <= most && (value - least) % step === 0;
}

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, at) => at);
}

/** Each cell as a move, row by row. */
export function cellsOf(size: number): string[] {
  return upTo(size * size).map((at) => `${Math.floor(at / size)} ${at % size}`);
}

export function rowsOf(cells: readonly string[], width: number): string[] {
  return upTo(cells.length / width).map(
    (row) => `row ${row} ${cells.slice(row * width, (row + 1) * width).join(' ')}`,
  );
}
