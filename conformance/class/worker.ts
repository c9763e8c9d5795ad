// A process of its own for each submission, in the sandbox's outer layer where there is one.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Outcome } from '../../reports/class/model.js';
import { textsUsedBy } from '../../reports/texts-used.js';
import { type Job, unjudged } from './job.js';
import { prepare } from './prepare.js';
import { runJudge } from './run-judge.js';
import { watch } from './sandbox/watchdog.js';
import { SubmissionRunner } from './submission-runner.js';

const job: Job = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8'));
const runner = new SubmissionRunner(job);

function finish(outcome: Outcome): never {
  const whole = { ...outcome, steps: [...runner.steps, ...outcome.steps] };
  writeFileSync(job.outcomeFile, JSON.stringify({ outcome: whole, texts: textsUsedBy(whole) }));
  process.exit();
}

// Its standard input closes when the bench ends, even by SIGKILL.
process.stdin.on('close', () => process.exit(1)).resume();
const watchdog = job.sandbox && watch(job.limits, (breach) => finish(unjudged('over-limit', breach)));

const prepared = await prepare(job.instructions, runner);
watchdog?.look();
if ('status' in prepared) finish(prepared);
// A submission's limits are for one server, and the other submissions use the time that it waits.
const copies = job.sandbox ? ['--copies', '0'] : [];
const judged = await runJudge(
  [...job.judge, ...copies, '--launch', runner.shellLine(prepared.launch)],
  job.limits.judgeMs,
);
finish({ ...judged, notes: prepared.notes });
