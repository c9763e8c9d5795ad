// What the page and its local process say to each other. Everything in this folder runs in the browser.

export type Direction = -1 | 0 | 1;
/** The left player's, who is the host, then the right player's. */
export type Pair<Value> = readonly [Value, Value];

/** A court as it is drawn, in pixels. */
export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly top: number;
  readonly bottom: number;
  readonly paddleX: Pair<number>;
  readonly paddleWidth: number;
  readonly paddleHeight: number;
  readonly ballSize: number;
}

/** One tick of a game. Positions are top left corners. */
export interface Snapshot {
  readonly ballX: number;
  readonly ballY: number;
  readonly paddleY: Pair<number>;
  readonly score: Pair<number>;
  readonly bounce: boolean;
  readonly point: boolean;
}

export interface Preferences {
  readonly ballColour: string;
  readonly paddleColour: string;
  /** As `KeyboardEvent.key` names them, in lower case. */
  readonly keys: Pair<{ readonly up: string; readonly down: string }>;
  readonly sound: boolean;
  /** From 0 to 100. */
  readonly volume: number;
}

export type Choice =
  | { readonly mode: 'two' }
  | { readonly mode: 'computer'; readonly level: number }
  | { readonly mode: 'host'; readonly port: string; readonly network: boolean }
  | { readonly mode: 'join'; readonly address: string };

export type Command =
  | { readonly do: 'start'; readonly round: number; readonly choice: Choice }
  | { readonly do: 'steer'; readonly directions: Pair<Direction> }
  | { readonly do: 'pause'; readonly paused: boolean }
  | { readonly do: 'leave' };

/** `Words` is a message inside the process, and a sentence once it is sent. */
export type GameEvent<Words> =
  | { readonly is: 'waiting'; readonly title: Words; readonly lines: readonly Words[] }
  | { readonly is: 'refused'; readonly title: Words }
  | { readonly is: 'begun'; readonly layout: Layout; readonly lines: Pair<Words> }
  | { readonly is: 'tick'; readonly snapshot: Snapshot }
  | { readonly is: 'ended'; readonly title: Words; readonly lines: readonly Words[] };

/** `round` is that of the `start` that it comes from, so that news of a game already left is ignored. */
export type News = GameEvent<string> & { readonly round: number };

export interface Welcome {
  /** Names this page in its commands. Each open page has a game of its own. */
  readonly page: number;
  readonly preferences: Preferences;
  readonly joinAtOnce: boolean;
}
