import { runPlainSuite } from '#conformance/engine/plain-suite';
import { casesFor } from '#conformance/games/arbiter/catalogue';
import { runFuzz } from '#conformance/games/arbiter/fuzz/run';
import { GAMES } from '#conformance/games/arbiter/model/games';
import { arbiterGame } from '#conformance/games/arbiter/suite';
import { DEFAULT_TIMEOUT_MS } from '#protocol/pace';
import { gamePolicy, startThrowaway } from './games.js';

/** Starts a server of `game`, gives `examine` the setup of a run against its address, and stops it. */
export async function against({ start, game }, examine, options = {}) {
  const server = await start({ game });
  try {
    return await examine({
      target: { host: '127.0.0.1', port: server.port },
      foundPort: false,
      seed: 1,
      timeoutMs: DEFAULT_TIMEOUT_MS,
      policy: await gamePolicy(game, undefined),
      ...options,
    });
  } finally {
    await server.close();
  }
}

export const judgeArbiter = (server, options) =>
  against(
    server,
    (setup) => runPlainSuite(arbiterGame(GAMES[server.game], casesFor(GAMES[server.game])), setup),
    options,
  );

export const referenceArbiter = (game) => ({
  id: `reference ${game}`,
  game,
  start: () => startThrowaway(game, 'conformance'),
});

export function fuzzArbiter(server, { runs = 0, replay, ...options }) {
  const budget = { leastRuns: 0, mostRuns: runs, durationMs: Number.POSITIVE_INFINITY };
  const orders = { budget, replay, onProgress() {}, onFinding() {} };
  return against(server, (setup) => runFuzz(GAMES[server.game], setup, orders), options);
}
