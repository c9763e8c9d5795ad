import { runPongSuite } from '#conformance/games/pong/suite';
import { DEFAULT_TIMEOUT_MS } from '#protocol/pace';
import { startTestHost } from '../servers/pong/host.js';
import { gamePolicy } from './games.js';

/** Judges a test host by its address. With `restarts` it can be started again, as under --launch. */
export async function judgeHost(traits, { seed = 1, restarts = false, suite = runPongSuite, ...setup } = {}) {
  let host;
  const start = async () => {
    host?.close();
    host = await startTestHost(traits, { seed });
    return { host: '127.0.0.1', port: host.port };
  };
  try {
    return await suite({
      target: await start(),
      foundPort: false,
      seed,
      timeoutMs: DEFAULT_TIMEOUT_MS,
      policy: await gamePolicy('pong', undefined),
      ...(restarts && { restart: start, revive: start }),
      ...setup,
    });
  } finally {
    host.close();
  }
}
