import type { Message } from '../../../text/messages.js';

/** `met` is outside the book, but the bots had already seen it on this server. */
export const ORIGINS = ['book', 'outside', 'met'] as const;
export type Origin = (typeof ORIGINS)[number];

export interface Player {
  /** The bot's account. */
  readonly name: string;
  readonly strategy: string;
}

export interface PlayerResult extends Player {
  /** By the rules, whatever the server prints. */
  readonly score: number;
  /** The letters of its own that the server accepted. */
  readonly attempts: number;
  readonly solved: boolean;
  readonly won: boolean;
}

/** `player` is a place in the game's `players`, or null for a person. */
export type MoveRecord =
  | {
      readonly kind: 'letter';
      readonly player: number | null;
      /** Null where the server does not say which letter a person missed with. */
      readonly letter: string | null;
      readonly occurrences: number;
      readonly panel: string;
      readonly reason: Message | null;
    }
  | { readonly kind: 'refused'; readonly player: number; readonly letter: string; readonly answer: string }
  | {
      readonly kind: 'resolve';
      readonly player: number;
      readonly phrase: string;
      readonly right: boolean;
      readonly reason: Message;
    };

/** How a game came out. */
export interface Outcome {
  /** The last panel, with `_` for each hole. */
  readonly panel: string;
  /** Null where the bots never learnt it. */
  readonly phrase: string | null;
  readonly origin: Origin;
  readonly players: readonly PlayerResult[];
  readonly personWon: boolean;
}

export interface GameRecord extends Outcome {
  /** From 1, in the order in which the games were handed out. */
  readonly number: number;
  readonly moves: readonly MoveRecord[];
}

/** Why the games ended early. `server` is the server's fault, and `deserted` a person who never came or moved. */
export interface Stop {
  readonly kind: 'interrupted' | 'unreachable' | 'server' | 'deserted';
  readonly messages: readonly Message[];
}

/** Whoever follows one game as it is played. */
export interface Audience {
  start(players: readonly Player[], panel: string): void;
  move(move: MoveRecord): void;
  note(message: Message): void;
}
