// A line protocol's rules, as its judge knows them. From these come its fuzzing and its load.
import { matches } from './line-client.js';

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

/**
 * The next line that a player gets, or undefined if none comes. Where it is not `due`, the ruling is
 * met without it too, so a short wait will do.
 */
export type NextLine = (
  player: number,
  due: boolean,
  expected: readonly Line[],
) => Promise<string | undefined>;

export interface Followed<State> {
  readonly outcome: Outcome<State>;
  readonly reply: readonly string[];
}

/** A player got a line that no outcome allows, or did not get one that they all need. */
export interface Mismatch {
  readonly player: number;
  /** Any one of these would have done. */
  readonly expected: readonly Line[];
  readonly got: string | undefined;
}

/**
 * Reads the reply to a command, and then what the others are told of it, until one of the ruling's
 * outcomes is met. Whether the connection `closes` is for the caller to see.
 */
export async function checkReply<State>(
  { outcomes }: Ruling<State>,
  sender: number,
  nextLine: NextLine,
): Promise<Followed<State> | Mismatch> {
  const told = outcomes.flatMap(({ tells = {} }) => Object.keys(tells).map(Number));
  const reply: string[] = [];
  let possible = outcomes;
  for (const player of new Set([sender, ...told])) {
    const linesOf = (outcome: Outcome<State>): Line[] =>
      [player === sender ? outcome.reply : [], outcome.tells?.[player] ?? []].flat();
    for (let at = 0; possible.some((outcome) => linesOf(outcome).length > at); at++) {
      const expected = possible.flatMap((outcome) => linesOf(outcome)[at] ?? []);
      const got = await nextLine(player, expected.length === possible.length, expected);
      possible = possible.filter((outcome) => {
        const line = linesOf(outcome)[at];
        return line === undefined || got === undefined ? line === got : matches(got, line);
      });
      if (possible.length === 0) return { player, expected, got };
      if (player === sender && got !== undefined) reply.push(got);
    }
  }
  const [outcome] = possible;
  if (!outcome) throw new TypeError('A ruling must have at least one outcome');
  return { outcome, reply };
}
