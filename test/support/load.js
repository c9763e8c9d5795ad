import { ruletaLoad } from '#conformance/games/ruleta/load/index';
import { matchesGlob } from '#text/glob';
import { run } from './cli.js';
import { loadRuletaPolicy } from './games.js';
import { withServerApart } from './server-apart.js';

/** Starts a test server in this process, puts it under load by address alone, and stops it. */
export async function underLoad({ start }, { only, timeoutMs = 3000, ...plan } = {}) {
  const server = await start();
  const policy = await loadRuletaPolicy(undefined);
  try {
    return await ruletaLoad({ bots: 50, seconds: 1, rate: null, ...plan }, policy.figures).judge({
      target: { host: '127.0.0.1', port: server.port },
      foundPort: false,
      seed: 1,
      timeoutMs,
      policy,
      selects: (id) => only?.some((glob) => matchesGlob(glob, id)) ?? true,
    });
  } finally {
    await server.close();
  }
}

/** A run of the `load` command, with its record, and its report for people in `stderr`. */
export async function load(...args) {
  const result = await run(['load', ...args, '--json', '-']);
  return { ...result, record: JSON.parse(result.stdout) };
}

/** The same against a test server in a process of its own. */
export const loadApart = (id, ...args) => withServerApart(id, (address) => load(address, ...args));
