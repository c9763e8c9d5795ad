// The other process of judge-apart.js.
import pLimit from 'p-limit';
import { SERVERS } from '../servers/all.js';
import { judge, RUNS_AT_ONCE } from './judge.js';

const findings = await pLimit(RUNS_AT_ONCE).map(process.argv.slice(2), async (id) => {
  const began = performance.now();
  const { cases, dialect, grade } = await judge(SERVERS.find((server) => server.id === id));
  return {
    dialect,
    grade,
    seconds: Math.round((performance.now() - began) / 1000),
    cases: cases.map(({ transcript: _, observed: __, ...result }) => result),
  };
});
process.once('disconnect', () => process.exit());
process.send(findings);
