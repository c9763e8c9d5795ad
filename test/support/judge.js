import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runSuite } from '#conformance/games/ruleta/suite';
import { DEFAULT_TIMEOUT_MS } from '#protocol/pace';
import { say } from '#text/messages';
import { isIdle } from '../servers/base/timers.js';
import { loadRuletaPolicy } from './games.js';

/** Most of a run is waiting, so several fit on one core. */
export const RUNS_AT_ONCE = 8;

async function policyOf(changes) {
  if (!changes) return loadRuletaPolicy(undefined);
  const folder = await mkdtemp(join(tmpdir(), 'ruleta-policy-'));
  try {
    await writeFile(join(folder, 'policy.yaml'), JSON.stringify({ format: 1, ...changes }));
    return await loadRuletaPolicy(join(folder, 'policy.yaml'));
  } finally {
    await rm(folder, { recursive: true });
  }
}

/**
 * Starts a test server, runs the suite against it, and stops it. It is judged by address alone, unless it
 * `restarts` as a launched one does. It may then have so many `copies`, and is seen when it is idle.
 */
export async function judge({ start, policy, dialect, restarts, copies = 0 }, options = {}) {
  const running = [];
  let revivals = 0;
  async function launch() {
    const at = running.push(undefined) - 1;
    const restart = async () => {
      await (await running[at])?.close();
      running[at] = start();
      const { port, isIdle: own } = await running[at];
      return { host: '127.0.0.1', port, isIdle: own ?? (restarts ? isIdle : undefined) };
    };
    const revive = () => {
      revivals++;
      return restart();
    };
    return { target: await restart(), ...(restarts && { restart, revive }) };
  }
  try {
    const findings = await runSuite({
      ...(await launch()),
      foundPort: false,
      seed: 1,
      timeoutMs: DEFAULT_TIMEOUT_MS,
      policy: await policyOf(policy),
      dialect,
      ...(restarts && copies > 0 && { copy: async () => (running.length > copies ? undefined : launch()) }),
      ...options,
    });
    return { ...findings, revivals };
  } finally {
    for (const server of running) await (await server)?.close();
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

export const gradeText = ({ points, unjudged }) =>
  unjudged > 0 ? `${points} to ${(points + unjudged).toFixed(2)}` : `${points}`;
