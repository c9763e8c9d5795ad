// How the commands start a game's reference server, whatever the game.
import type { CommandName } from '../settings/flags.js';
import type { Message } from '../text/messages.js';
import type { Target } from './target.js';

export interface ServerSetup<Figures = object, Flags = object, Files = object> {
  /** As `--game` names it. */
  readonly game: string;
  readonly figures: Figures;
  readonly flags: Flags;
  readonly files: Files;
  readonly seed: number | undefined;
  /** Goes to standard error, with any lines that follow it. */
  warn(message: Message, ...lines: string[]): void;
}

export interface Serving {
  readonly address: Target;
  /** What ends the `play` command that joins it. */
  readonly joinFlags: string;
  /** Only with `--verbose`. */
  readonly log: ((event: Message) => void) | undefined;
}

export interface StartedServer extends Target {
  /** What its user is told as it starts. */
  readonly announcement?: readonly Message[];
  close(): Promise<void>;
}

export interface ReferenceServer<Figures = object, Flags = object, Files = object> {
  /** For `serve`. */
  serve?(setup: ServerSetup<Figures, Flags, Files>, serving: Serving): Promise<StartedServer>;
  /** For a command that was given no address: on loopback and any free port, with nothing saved. */
  startThrowaway(setup: ServerSetup<Figures, Flags, Files>, command: CommandName): Promise<StartedServer>;
}
