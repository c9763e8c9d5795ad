// What `play` and `bots` give a game's players, whatever the game.
import type { Journal } from '../protocol/journal.js';
import type { StartedServer } from '../protocol/reference-server.js';
import type { Target } from '../protocol/target.js';
import type { Policy } from '../settings/policy.js';
import { defineTexts, type Language, type Message } from '../text/messages.js';

const READABLE_PAUSE_MS = 600;

const texts = defineTexts('bots.common', {
  spare: {
    en: 'Only {playing} of the {bots} bots play: the rest have no game or no full table.',
    es: 'Solo juegan {playing} de los {bots} bots: a los demás les falta partida o una mesa completa.',
  },
});

/** How a command ended, by the name of its exit code. */
export type Ending = 'ok' | 'failed' | 'notJudged';

/** Where a person follows the game. */
export interface Terminal {
  readonly stream: NodeJS.WritableStream;
  readonly language: Language;
  readonly colour: boolean;
  readonly width: number;
  readonly canAnimate: boolean;
  /** In its language, and safe to show. */
  tell(message: Message): string;
  /** Breaks a sentence between words, where there is a window to fit. */
  fold(sentence: string): string;
}

export interface Progress {
  /** A line that stays. */
  note(message: Message): void;
  /** `words` stand in for the count of cases. */
  update(done: number, total: number, currentId: string, failedSoFar: number, words?: Message): void;
  /** Clears the moving line. A later `update` brings it back, so this also makes room for a question. */
  end(): void;
}

/** What the user asked for. `Flags` are the game's own. */
export interface Request<Figures, Flags, Files> {
  /** As `--game` names it. */
  readonly game: string;
  readonly address: string | undefined;
  readonly flags: Flags;
  readonly policy: Policy<Figures>;
  readonly files: Files;
}

export interface PlayFlags {
  readonly timeout?: number;
}

export interface PlaySetup<Figures = object, Flags = object, Files = object>
  extends Request<Figures, PlayFlags & Flags, Files> {
  /** Undefined where no address was given. */
  readonly target: Target | undefined;
  readonly terminal: Terminal;
  /** Goes to standard error. */
  warn(message: Message): void;
  /** The reference server, with these flags in place of the user's. */
  startThrowaway(flags?: object): Promise<StartedServer>;
  /** Says the announcement, waits for Ctrl-C, and closes it. */
  runUntilStopped(service: Pick<StartedServer, 'announcement' | 'close'>): Promise<void>;
}

export interface PlayCommand<Figures = object, Flags = object, Files = object> {
  play(setup: PlaySetup<Figures, Flags, Files>): Promise<Ending>;
}

export interface BotsFlags {
  readonly games?: number;
  readonly bots?: number;
  readonly strategy?: readonly string[];
  readonly watch?: boolean;
  readonly pause?: number;
  readonly launch?: string;
  readonly timeout?: number;
}

/** A server as its bots know it. */
export interface Monitored {
  readonly journal: Journal;
  health(): Promise<'alive' | 'died' | 'hung' | 'full'>;
  restartedAt(target: Target): void;
}

export interface BotsSetup {
  readonly target: Target;
  readonly isThrowaway: boolean;
  readonly seed: number;
  readonly signal: AbortSignal;
  readonly terminal: Terminal;
  readonly progress: Progress;
  /** The `play` command with these words, as it is typed. */
  playCommand(...words: string[]): string;
  /** Gives a function that looks at the server, and has a dead one brought back if it can be. */
  monitor(server: Monitored): () => Promise<'alive' | 'revived' | 'gone'>;
}

export interface BotsResult {
  readonly ending: Ending;
  /** The game's own part of `--json`. */
  readonly record: object;
  /** Games that were cut short may still be waiting for the server. */
  readonly wasCutShort?: boolean;
}

export interface BotsRun {
  /** Others may use the server meanwhile. */
  readonly sharesServer: boolean;
  play(setup: BotsSetup): Promise<BotsResult>;
}

/** Games that need no server. */
export interface OfflineRun {
  playOffline(setup: Pick<BotsSetup, 'seed' | 'signal' | 'progress'>): Promise<BotsResult>;
}

export interface BotsCommand<Figures = object, Flags = object, Files = object> {
  /** What `--mode` takes, if it applies. */
  readonly modes?: readonly string[];
  /** Refuses flags that cannot work. Nothing is sent yet. */
  prepare(request: Request<Figures, BotsFlags & Flags, Files>): BotsRun | OfflineRun;
}

export function noteSpareBots({ bots }: BotsFlags, playing: number, progress: Progress): void {
  if (bots !== undefined && playing < bots) progress.note(texts.spare({ playing, bots }));
}

/** Every move is shown, and slowly, where someone is following. */
export function paceOf(
  flags: BotsFlags,
  { games, withPeople }: { games: number; withPeople: boolean },
  { canAnimate }: Terminal,
): { watch: boolean; pauseMs: number } {
  const watch = flags.watch ?? (games === 1 || withPeople);
  const isFollowed = withPeople || (watch && canAnimate);
  return { watch, pauseMs: flags.pause ?? (isFollowed ? READABLE_PAUSE_MS : 0) };
}
