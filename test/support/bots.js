import { planOf } from '#bots/ruleta/play/plan';
import { playGames } from '#bots/ruleta/play/session';
import { Remote } from '#bots/ruleta/remote';
import { DEFAULT_TIMEOUT_MS } from '#protocol/pace';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { say } from '#protocol/text';

/** Has bots play on a loopback port, knowing nothing else of the server. */
export function botsAt({ port }, wishes, { timeoutMs = DEFAULT_TIMEOUT_MS, ...options } = {}) {
  const figures = STATEMENT_FIGURES;
  const remote = new Remote({
    target: { host: '127.0.0.1', port },
    timeoutMs,
    figures,
    proverbs: options.proverbs,
  });
  return playGames(remote, planOf(wishes, figures), options);
}

export const whyStopped = ({ stopped }) =>
  stopped && [`${stopped.kind}:`, ...stopped.messages.map((message) => say(message, 'en'))].join(' ');
