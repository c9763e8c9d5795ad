import { runFuzz } from '#conformance/games/ruleta/fuzz/run';
import { DEFAULT_TIMEOUT_MS } from '#protocol/pace';
import { FAULTS } from '../servers/faults.js';
import { FUZZ_FAULTS } from '../servers/fuzz-faults.js';
import { loadRuletaPolicy } from './games.js';

export const faultNamed = (id) => [...FAULTS, ...FUZZ_FAULTS].find((fault) => fault.id === id);

/** Each fault at the limit, with the last odd line that it must shrink to: the exact boundary. */
export const BOUNDARIES = {
  'message.limit/buffer-of-100': '{x..101}',
  'message.limit/refuses-200': 'RESOLVER {x..200}',
  'message.limit/cut-at-199': 'RESOLVER {phrase}{ ..199}x',
  'message.limit/bytes-for-characters': '{ñ..101}',
  'message.overflow/tail-run': '{x..201}',
  'server.survives/long-message': '{x..257}',
};

/**
 * Fuzzes a test server, restarting it as `--launch` would unless `byAddress`.
 * `until` names a clause: the run ends at its first finding.
 */
export async function fuzz({ start }, { runs, seconds, until, byAddress, replay, ...options } = {}) {
  let server = await start();
  const target = () => ({ host: '127.0.0.1', port: server.port });
  const restart = async () => {
    await server.close();
    server = await start();
    return target();
  };
  const ending = new AbortController();
  const orders = {
    budget: { leastRuns: 0, mostRuns: runs ?? Infinity, durationMs: 1000 * (seconds ?? Infinity) },
    replay,
    onProgress() {},
    onFinding: (_id, { clause, verdict }) => clause === until && !verdict && ending.abort(),
  };
  try {
    return await runFuzz(
      {
        target: target(),
        foundPort: false,
        seed: 1,
        timeoutMs: DEFAULT_TIMEOUT_MS,
        policy: await loadRuletaPolicy(undefined),
        signal: ending.signal,
        ...(!byAddress && { restart, revive: restart }),
        ...options,
      },
      orders,
    );
  } finally {
    await server.close();
  }
}

export const scriptFor = ({ fuzz: { findings } }, clause) =>
  findings.findLast((finding) => finding.clause === clause)?.script;
