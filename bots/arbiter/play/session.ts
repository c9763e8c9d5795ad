import { once } from 'node:events';
import type { Message } from '../../../protocol/text.js';
import { type Link, Trouble } from '../link.js';
import { Bot, type BotSetup } from './bot.js';
import { type MatchRecord, type MatchSetup, playMatch } from './match.js';

export interface SessionSetup extends BotSetup, MatchSetup {
  readonly signal: AbortSignal;
  /** Follows a match through one bot's link. It returns what to call with the result. */
  watch(number: number, link: Link): (record: MatchRecord | undefined) => void;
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

  async function playLane(lane: number): Promise<void> {
    const bots: Bot[] = [];
    while (bots.length < plan.bots) {
      const bot = await Bot.connect(lane * plan.bots + bots.length + 1, setup);
      if (isOver) return bot.close();
      connected.push(bot);
      bots.push(bot);
    }
    const [first, ...others] = bots;
    while (first && begun < plan.games && !isOver) {
      const number = ++begun;
      const finish = setup.watch(number, first.link);
      const record = await playMatch(number, [first, ...others], setup).catch((error) => {
        finish(undefined);
        throw error;
      });
      finish(record);
      games.push(record);
    }
  }

  let stopped: Session['stopped'] = null;
  try {
    const lanes = Array.from({ length: plan.lanes }, (_, lane) => playLane(lane));
    await Promise.race([Promise.all(lanes), signal.aborted || once(signal, 'abort')]);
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
