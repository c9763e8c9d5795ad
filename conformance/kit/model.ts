// A line protocol's rules, as its judge knows them. From these come its fuzzing and its load.

/** One line: exactly this text, or any that matches. */
export type Line = string | RegExp;

/** One of the clients that a model follows. */
export interface Player {
  /** Counts from 0. */
  readonly number: number;
  /** Letters that the server has never been sent, for whatever must be this client's alone. */
  readonly name: string;
}

/** One way in which the server may take a command. */
export interface Outcome<State> {
  readonly reply: Line | readonly Line[];
  /** What other clients must then get unasked, by their numbers. */
  readonly tells?: Readonly<Record<number, Line | readonly Line[]>>;
  /** The state after it, given the lines of the reply. Without it, nothing changes. */
  readonly next?: (reply: readonly string[]) => State;
  /** The server then closes this client's connection. */
  readonly closes?: boolean;
}

/** The outcomes that a command may have, and the clause that any other breaks. */
export interface Ruling<State> {
  readonly clause: string;
  readonly outcomes: readonly Outcome<State>[];
}

/** Pure functions over the state of a few clients. Other groups of clients must not be able to change it. */
export interface Model<State> {
  /** How many clients share one state. The default is 1. */
  readonly players?: number;
  /** The state once they have all connected. */
  start(players: readonly Player[]): State;
  /** Commands worth sending now, right and wrong. */
  moves(state: State, player: Player): readonly string[];
  /** Undefined where the statement leaves it open: the server must then only survive. */
  rule(state: State, player: Player, command: string): Ruling<State> | undefined;
}
