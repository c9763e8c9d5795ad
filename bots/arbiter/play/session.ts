import { once } from 'node:events';
import pLimit from 'p-limit';
import type { Message } from '../../../text/messages.js';
import { type PlayerSession, Trouble } from '../player-session.js';
import { Bot, type BotSetup } from './bot.js';
import { type MatchRecord, type MatchSetup, playMatch } from './match.js';

const CONNECTING_AT_ONCE = 4;

export interface SessionSetup extends BotSetup, MatchSetup {
  readonly signal: AbortSignal;
  /** Follows a match through one bot's session. It returns what to call with the result. */
  watch(number: number, session: PlayerSession): (record: MatchRecord | undefined) => void;
}

export interface Session {
  readonly games: readonly MatchRecord[];
  /** Why the games ended early, if they did. */
  readonly stopped:
    | { readonly kind: 'interrupted' }
    | { readonly kind: 'server'; readonly message: Message }
    | null;
}

/** The first trouble at any table stops them all. */
export async function playGames(setup: SessionSetup): Promise<Session> {
  const { plan, signal } = setup;
  const games: MatchRecord[] = [];
  const connected: Bot[] = [];
  let [begun, isOver] = [0, false];

  async function connect(index: number): Promise<void> {
    const bot = isOver ? undefined : await Bot.connect(index + 1, setup);
    if (isOver) await bot?.close();
    else if (bot) connected[index] = bot;
  }

  async function playLane(lane: number): Promise<void> {
    const [first, ...others] = connected.slice(lane * plan.bots, (lane + 1) * plan.bots);
    while (first && begun < plan.games && !isOver) {
      const number = ++begun;
      const finish = setup.watch(number, first.session);
      const record = await playMatch(number, [first, ...others], setup).catch((error) => {
        finish(undefined);
        throw error;
      });
      finish(record);
      games.push(record);
    }
  }

  /** All connect first: a server that is busy with matches is slow to greet. */
  async function playAll(): Promise<void> {
    await pLimit(CONNECTING_AT_ONCE).map(Array(plan.lanes * plan.bots).keys(), connect);
    await Promise.all(Array.from({ length: plan.lanes }, (_, lane) => playLane(lane)));
  }

  let stopped: Session['stopped'] = null;
  try {
    await Promise.race([playAll(), signal.aborted || once(signal, 'abort')]);
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    stopped = { kind: 'server', message: error.detail };
  } finally {
    isOver = true;
    // Taken before the bots leave, which would hand the matches in progress to their rivals.
    const finished = games.length;
    await Promise.all(connected.map((bot) => bot.close()));
    games.length = finished;
  }
  if (signal.aborted && games.length < plan.games) stopped = { kind: 'interrupted' };
  return { games: games.toSorted((a, b) => a.number - b.number), stopped };
}
