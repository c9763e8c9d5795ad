import { planOf } from '#bots/ruleta/play/plan';
import { playGames } from '#bots/ruleta/play/session';
import { Solver } from '#bots/ruleta/solver/solver';
import { DEFAULT_TIMEOUT_MS } from '#protocol/pace';
import { Remote } from '#protocol/ruleta/client/remote';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { say } from '#text/messages';

/** Has bots play on a loopback port, knowing nothing else of the server. */
export function botsAt({ port }, wishes, { timeoutMs = DEFAULT_TIMEOUT_MS, ...options } = {}) {
  const figures = STATEMENT_FIGURES;
  const remote = new Remote({
    target: { host: '127.0.0.1', port },
    timeoutMs,
    figures,
    solver: new Solver(options.proverbs),
  });
  return playGames(remote, planOf(wishes, figures), options);
}

export const whyStopped = ({ stopped }) =>
  stopped && [`${stopped.kind}:`, ...stopped.messages.map((message) => say(message, 'en'))].join(' ');
