import { randomInt } from 'node:crypto';
import type { Figures } from '../../protocol/ruleta/figures.js';
import type { Target } from '../../protocol/target.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { Accounts } from '../accounts/accounts.js';
import { cheapHasher, MemoryStore } from '../accounts/memory-store.js';
import { requireNativeModules } from '../accounts/native.js';
import { lineService } from '../connection.js';
import { drawFrom } from '../draw.js';
import { Listener, type Service } from '../listener.js';
import { isIdle } from '../unfinished-work.js';
import { Grammar } from './commands.js';
import { PROVERBS } from './proverbs.js';
import { Replies } from './replies.js';
import { type Phrase, phraseOf } from './rules/board.js';
import { type Lobby, Session } from './session.js';
import { WaitingRoom } from './waiting-room.js';

const LOOPBACK = '127.0.0.1';

interface Timing {
  /** From connecting to being logged in. */
  readonly loginMs: number;
  /** With no whole message from a client, and none to it. */
  readonly idleMs: number;
  readonly maxPasswordDelayMs: number;
}

const TIMING: Timing = { loginMs: 3 * 60_000, idleMs: 15 * 60_000, maxPasswordDelayMs: 2000 };
/** Its accounts guard nothing, and its only client is a bench in a hurry. */
const THROWAWAY_TIMING: Partial<Timing> = { maxPasswordDelayMs: 10 };

export interface ThrowawayOptions {
  readonly figures: Figures;
  /** Fixes the sequence of proverbs. */
  readonly seed?: number | undefined;
  readonly proverbs?: readonly string[] | undefined;
}

interface ServerOptions extends ThrowawayOptions {
  readonly host?: string | undefined;
  /** 0 takes any free port. The default is the one in `figures`. */
  readonly port?: number | undefined;
  /** Without one, accounts are kept in memory. */
  readonly dataFile?: string | undefined;
  readonly timing?: Partial<Timing>;
  readonly log?: ((event: Message) => void) | undefined;
  /** A failure that the server outlives, such as a full disk. */
  readonly onFault?: (error: unknown) => void;
}

interface RunningServer extends Target {
  /** How many it draws from. */
  readonly proverbs: number;
  /** Tells every client, finishes the pending writes and frees the port. */
  close(): Promise<void>;
}

const texts = defineTexts('ruleta.server', {
  nothingFits: {
    en: 'No proverb fits in a RESOLVER message of {limit} characters. Give shorter ones with --proverbs.',
    es: 'Ningún refrán cabe en un mensaje RESOLVER de {limit} caracteres. Da otros más cortos con --proverbs.',
  },
});

function playablePhrases({ proverbs = PROVERBS, figures }: ServerOptions, grammar: Grammar): Phrase[] {
  const limit = figures.messageLimit;
  const solvable = proverbs.filter((guess) => [...grammar.write({ kind: 'solve', guess })].length <= limit);
  if (solvable.length === 0) throw new UserError(texts.nothingFits({ limit }));
  return solvable.map(phraseOf);
}

/** SQLite and Argon2 are native code, loaded only for a server that needs them. */
async function openAccounts(dataFile: string | undefined, timing: Timing): Promise<Accounts> {
  if (dataFile === undefined)
    return new Accounts(new MemoryStore(), cheapHasher(), timing.maxPasswordDelayMs);
  await requireNativeModules();
  const { argon2Hasher } = await import('../accounts/argon2-hasher.js');
  const { WorkerStore } = await import('../accounts/worker-store.js');
  return new Accounts(await WorkerStore.open(dataFile), argon2Hasher, timing.maxPasswordDelayMs);
}

function serviceOf(lobby: Lobby, timing: Timing): Service {
  return lineService({
    ceiling: lobby.figures.ceiling,
    messageLimit: lobby.figures.messageLimit,
    idleMs: timing.idleMs,
    whenFull: lobby.replies.say.full,
    whenClosing: lobby.replies.say.closing,
    converse: (peer) => new Session(lobby, peer),
    onFault: lobby.onFault,
  });
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { figures, host = LOOPBACK, port = figures.port, log = () => {}, onFault = console.error } = options;
  const timing = { ...TIMING, ...options.timing };
  const grammar = new Grammar(figures.commands);
  const phrases = playablePhrases(options, grammar);
  const drawPhrase = drawFrom(phrases, options.seed ?? randomInt(2 ** 47));

  const listener = await Listener.bind({ host, port });
  const accounts = await openAccounts(options.dataFile, timing).catch(async (error: unknown) => {
    await listener.close();
    throw error;
  });

  let closing: Promise<void> | undefined;
  const context = { figures, accounts, replies: new Replies(figures, grammar), drawPhrase };
  const lobby: Lobby = {
    ...context,
    grammar,
    waitingRoom: new WaitingRoom(context),
    online: new Set(),
    loginMs: timing.loginMs,
    log,
    // A login that was under way finds the store closed, which is no fault.
    onFault: (error) => closing ?? onFault(error),
  };
  listener.serve(serviceOf(lobby, timing));

  const close = (): Promise<void> => {
    closing ??= listener.close().then(() => accounts.close());
    return closing;
  };
  return { ...listener.address, proverbs: phrases.length, close };
}

/** A server for one run: on loopback, on any free port, and with nothing saved. */
export async function startThrowawayServer({
  figures,
  seed,
  proverbs,
}: ThrowawayOptions): Promise<RunningServer> {
  const options = { figures, seed, proverbs, host: LOOPBACK, port: 0, timing: THROWAWAY_TIMING };
  return { ...(await startServer(options)), isIdle };
}
