import { loadRuletaPolicy } from '#cli/ruleta/policy';
import { runSuite } from '#conformance/ruleta/suite';
import { DEFAULT_TIMEOUT_MS } from '#protocol/pace';
import { say } from '#protocol/text';

/** Most of a run is waiting, so several fit on one core. */
export const RUNS_AT_ONCE = 8;

/** Starts a test server, runs the suite against it by address alone, and stops it. */
export async function judge({ start }, options = {}) {
  const server = await start();
  try {
    return await runSuite({
      target: { host: '127.0.0.1', port: server.port },
      foundPort: false,
      seed: 1,
      timeoutMs: DEFAULT_TIMEOUT_MS,
      policy: await loadRuletaPolicy(undefined),
      ...options,
    });
  } finally {
    await server.close();
  }
}

export const withVerdict = ({ cases }, ...verdicts) =>
  cases.filter(({ verdict }) => verdicts.includes(verdict));

export const failedClauses = (findings) => [
  ...new Set(withVerdict(findings, 'fail').map(({ clause }) => clause)),
];

/** The share of the cases that were run which got a verdict on the server. */
export function judgedShare(findings) {
  const judged = withVerdict(findings, 'pass', 'warn', 'fail').length;
  return judged / (findings.cases.length - withVerdict(findings, 'skipped').length);
}

export const told = ({ id, verdict, message }) => `${verdict} ${id}: ${say(message, 'en')}`;
