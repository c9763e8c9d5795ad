import { policyFor } from '#conformance/engine/suite';
import { arbiter } from '#conformance/games/arbiter/index';
import { DEFAULT_TIMEOUT_MS } from '#protocol/pace';
import { startArbiter } from '#reference-server/arbiter/server';

/** Serves `served`, and gives `examine` the suite of `game` and the setup of a run against it. */
export async function againstOwnGame({ game, served = game }, examine, options = {}) {
  const suite = arbiter(game.name, game);
  const server = await startArbiter({ game: served, port: 0, onFault() {} });
  try {
    const target = { host: '127.0.0.1', port: server.port };
    const policy = await policyFor(suite);
    return await examine(suite, {
      target,
      policy,
      foundPort: false,
      seed: 1,
      timeoutMs: DEFAULT_TIMEOUT_MS,
      ...options,
    });
  } finally {
    await server.close();
  }
}

export const judgeOwnGame = (server, options) =>
  againstOwnGame(
    server,
    async (suite, setup) => (await suite.conformance(setup.policy)).judge(setup),
    options,
  );
