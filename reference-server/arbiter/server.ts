import { randomInt } from 'node:crypto';
import { DEFAULT_PORT, LINE_LIMIT } from '../../protocol/arbiter/figures.js';
import type { Game } from '../../protocol/arbiter/rules.js';
import { seededRandom } from '../../protocol/random.js';
import type { Target } from '../../protocol/target.js';
import type { Message } from '../../text/messages.js';
import { lineService } from '../connection.js';
import { Listener } from '../listener.js';
import { Lobby } from './lobby.js';
import { type Options, readOptions } from './options.js';
import { Session } from './session.js';

const CEILING = 1000;
const NAMING_MS = 5 * 60_000;
/** Longer than the longest clock, so that it never cuts a timed match short. */
const IDLE_MS = 2 * 3_600_000;

export interface ArbiterSetup {
  readonly game: Game;
  /** Words such as `rounds=10`, which replace the game's defaults. */
  readonly options?: readonly string[] | undefined;
  /** By default, loopback. */
  readonly host?: string | undefined;
  readonly port?: number | undefined;
  /** With a known seed, a player can work out every shuffle. */
  readonly seed?: number | undefined;
  readonly log?: ((event: Message) => void) | undefined;
  /** A failure that the server outlives, such as rules that throw. */
  readonly onFault?: (error: unknown) => void;
}

export interface RunningArbiter extends Target {
  /** What a table has unless its creator says otherwise. */
  readonly defaults: Options;
  /** Tells every client, and frees the port. */
  close(): Promise<void>;
}

export async function startArbiter(setup: ArbiterSetup): Promise<RunningArbiter> {
  const { game, host = '127.0.0.1', port = DEFAULT_PORT, log = () => {}, onFault = console.error } = setup;
  const defaults = readOptions(game, setup.options ?? []);
  const lobby = new Lobby([{ game, defaults }], seededRandom(setup.seed ?? randomInt(2 ** 47)), onFault);
  const listener = await Listener.bind({ host, port });
  listener.serve(
    lineService({
      ceiling: CEILING,
      messageLimit: LINE_LIMIT,
      lineEnds: 'cr-or-lf',
      idleMs: IDLE_MS,
      whenFull: '* BYE The server is full.\n',
      whenClosing: '* BYE The server is stopping.\n',
      converse: (peer) => new Session({ lobby, namingMs: NAMING_MS, log }, peer),
      onFault,
    }),
  );
  const close = (): Promise<void> => {
    lobby.close();
    return listener.close();
  };
  return { ...listener.address, defaults, close };
}
