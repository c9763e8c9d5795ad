// What the page and its local process say to each other. Everything in this folder runs in the browser.
import type { Board, Course, GRID, Wall } from '../../../protocol/pong/rules.js';

export const IMAGE_NAMES = ['ball', 'paddle', 'court'] as const;
export type ImageName = (typeof IMAGE_NAMES)[number];
export const MOST_IMAGE_BYTES = 8 * 1024 * 1024;
export const LONGEST_IMAGE_SIDE = 6000;

export const BRICK_COLOURS: Readonly<Record<string, string>> = {
  1: '#5eead4',
  2: '#fbbf24',
  3: '#f472b6',
  X: '#64708f',
};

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
  /** Only in the levels. */
  readonly grid?: typeof GRID;
}

/** One tick of a game. Positions are top left corners. */
export interface Snapshot {
  readonly ballX: number;
  readonly ballY: number;
  readonly paddleY: Pair<number>;
  readonly score: Pair<number>;
  readonly bounce: boolean;
  readonly point: boolean;
  readonly board?: Board | undefined;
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
  | { readonly mode: 'join'; readonly address: string; readonly isRematch: boolean }
  | { readonly mode: 'levels'; readonly course: Course }
  | { readonly mode: 'saved'; readonly name: string };

export type Command =
  | { readonly do: 'start'; readonly round: number; readonly choice: Choice }
  | { readonly do: 'steer'; readonly directions: Pair<Direction> }
  | { readonly do: 'pause'; readonly paused: boolean }
  | { readonly do: 'leave' };

/** `Words` is a message inside the process, and a sentence once it is sent. */
export type GameEvent<Words> =
  | {
      readonly is: 'waiting';
      readonly title: Words;
      readonly lines: readonly Words[];
      readonly port?: number | undefined;
    }
  | { readonly is: 'refused'; readonly title: Words }
  | { readonly is: 'begun'; readonly layout: Layout; readonly lines: Pair<Words>; readonly course?: Course }
  | { readonly is: 'tick'; readonly snapshot: Snapshot }
  | {
      readonly is: 'ended';
      readonly title: Words;
      readonly lines: readonly Words[];
      readonly isCleared?: boolean;
    };

/** `round` is that of the `start` that it comes from, so that news of a game already left is ignored. */
export type News = GameEvent<string> & { readonly round: number };

export interface Welcome {
  /** Names this page in its commands. Each open page has a game of its own. */
  readonly page: number;
  readonly preferences: Preferences;
  readonly joinAtOnce: boolean;
}

export type Question =
  | { readonly ask: 'saves' | 'save' | 'levels' }
  | { readonly ask: 'deleteSave' | 'openLevel'; readonly name: string }
  | { readonly ask: 'saveLevel'; readonly name: string; readonly wall: Wall; readonly replace: boolean }
  /** With a name, the last game's score is sent. */
  | { readonly ask: 'scores'; readonly address: string; readonly name?: string | undefined }
  | { readonly ask: 'image'; readonly of: ImageName }
  | {
      readonly ask: 'options';
      readonly changes: Readonly<Record<string, string>>;
      readonly images: Partial<Record<ImageName, { name: string; base64: string } | null>>;
    };

export interface Item<Words> {
  readonly name: string;
  readonly label: Words;
  readonly hint?: Words;
}

export interface Answer<Words = string> {
  readonly said?: Words;
  readonly problem?: Words;
  /** To be confirmed before asking again. */
  readonly doubt?: Words;
  readonly items?: readonly Item<Words>[];
  readonly wall?: Wall;
  readonly rows?: readonly { table: number; cells: readonly string[]; isOwn: boolean }[];
  readonly table?: number;
  readonly image?: { name: string; url: string } | undefined;
}
