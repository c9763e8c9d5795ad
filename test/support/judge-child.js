// The other process of judge-apart.js.
import pLimit from 'p-limit';
import { SERVERS } from '../servers/all.js';
import { combine } from '../servers/combined.js';
import { judge, RUNS_AT_ONCE } from './judge.js';

/** A run that never ends comes back as interrupted, and does not hold up the rest. */
const LONGEST_RUN_MS = 240_000;

async function judgeOne({ id, only, ...recipe }) {
  const server = id ? SERVERS.find((each) => each.id === id) : await combine(recipe);
  const selects = only && ((caseId) => caseId === only || caseId.startsWith(`${only}/`));
  const began = performance.now();
  const { cases, ...findings } = await judge(server, {
    selects,
    signal: AbortSignal.timeout(LONGEST_RUN_MS),
  });
  return {
    ...findings,
    seconds: Math.round((performance.now() - began) / 1000),
    cases: cases.map(({ transcript: _, observed: __, ...result }) => result),
  };
}

process.once('disconnect', () => process.exit());
process.once('message', async (servers) => process.send(await pLimit(RUNS_AT_ONCE).map(servers, judgeOne)));
