// All that a game gives the arbiter. Names, tables, votes, clocks and sockets are the arbiter's.

/** Counts from 0. */
export type Seat = number;

/** A whole number from 0 up to, and not including, `bound`. */
export type Random = (bound: number) => number;

export interface Step<State> {
  readonly state: State;
  /** Announced to every player, one line each. */
  readonly events?: readonly string[];
}

/** Pure functions of a state that they never change. */
export interface Rules<State> {
  start(players: number, random: Random): State;
  /** Several seats move at the same time. None means that the game is over. */
  toMove(state: State): readonly Seat[];
  /** Asked only of a seat that is to move. The arbiter refuses any other move. */
  legal(state: State, seat: Seat): readonly string[];
  /** Gets one legal move for each seat that was to move. */
  play(state: State, moves: ReadonlyMap<Seat, string>): Step<State>;
  /** All that this seat may see, one line each. Nothing else of the state reaches it. */
  view(state: State, seat: Seat): readonly string[];
  /** One for each seat. The highest wins. */
  scores(state: State): readonly number[];
  /** Without it, nobody enters a match in progress. */
  join?(state: State, seat: Seat): Step<State>;
  /** Without it, a match ends when a player leaves. */
  leave?(state: State, seat: Seat): Step<State>;
}

/** An option takes the whole numbers from `min` to `max`, in steps of `step`. */
export interface OptionRange {
  readonly default: number;
  readonly min: number;
  readonly max: number;
  readonly step?: number;
}

export interface Game<State = unknown, Option extends string = string> {
  readonly name: string;
  readonly seats: { readonly min: number; readonly max: number };
  readonly options?: Readonly<Record<Option, OptionRange>>;
  /** Gets every option, already checked against its range. */
  rules(options: Readonly<Record<Option, number>>): Rules<State>;
}
