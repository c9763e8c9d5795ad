// Judges one share of the faulty servers for prove.js, so that every core is used.
import { parentPort, workerData } from 'node:worker_threads';
import pLimit from 'p-limit';
import { BY_ADDRESS, MOST_OTHER_CLAUSES } from '../support/faults.js';
import { failedClauses, judge, RUNS_AT_ONCE } from '../support/judge.js';

const { share, shares } = workerData;
const faults = BY_ADDRESS.filter((_, at) => at % shares === share);

const results = await pLimit(RUNS_AT_ONCE).map(faults, async ({ id, clause, description, start }) => {
  const began = performance.now();
  const findings = await judge({ start });
  const failed = failedClauses(findings);
  const others = failed.filter((other) => other !== clause);
  const caught = failed.includes(clause);
  const seconds = Math.round((performance.now() - began) / 1000);
  const outcome = caught && others.length <= MOST_OTHER_CLAUSES ? 'ok' : 'not ok';
  console.log(`${outcome} ${id} (${seconds} s) ${others.join(' ')}`);
  return { id, description, caught, others, points: findings.grade.points };
});
parentPort.postMessage(results);
