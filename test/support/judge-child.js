// The process that judge-apart.js starts.
import pLimit from 'p-limit';
import { FAULTS } from '../servers/faults.js';
import { UNUSUAL } from '../servers/unusual.js';
import { judge, RUNS_AT_ONCE } from './judge.js';

const servers = process.argv
  .slice(2)
  .map((wanted) => [...FAULTS, ...UNUSUAL].find(({ id }) => id === wanted));

const findings = await pLimit(RUNS_AT_ONCE).map(servers, async (server) => {
  const { cases, dialect } = await judge(server);
  return {
    dialect,
    cases: cases.map(({ id, clause, verdict, message, readings }) => ({
      id,
      clause,
      verdict,
      message,
      readings,
    })),
  };
});
process.once('disconnect', () => process.exit());
process.send(findings);
