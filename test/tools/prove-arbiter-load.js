// Usage: node test/tools/prove-arbiter-load.js
// Runs `load` against each fault that needs a crowd, and against each correct but unusual arbiter.
import { EXACTLY_FIFTY, LOAD_FAULTS } from '../servers/arbiter/under-load.js';
import { UNUSUAL } from '../servers/arbiter/unusual.js';
import { loadArbiter } from '../support/arbiter-load.js';
import { failedClauses, told, withVerdict } from '../support/judge.js';

for (const server of [...LOAD_FAULTS, EXACTLY_FIFTY, ...UNUSUAL]) {
  const findings = await loadArbiter(server, { seconds: 3 });
  const isRight = failedClauses(findings).join() === (LOAD_FAULTS.includes(server) ? server.clause : '');
  console.log(`${isRight ? 'right' : 'WRONG'} ${server.id}`);
  for (const result of withVerdict(findings, 'fail', 'warn', 'blocked', 'inconclusive', 'error'))
    console.log(`  ${told(result)}`);
  if (!isRight) process.exitCode = 1;
}
