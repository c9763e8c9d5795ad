// A process of its own for each submission, in the sandbox's outer layer where there is one.

import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import type { Outcome } from '../../reports/class/model.js';
import { textsUsedBy } from '../../reports/texts-used.js';
import { sandboxVariable } from '../launch/sandbox-variable.js';
import { runCommand } from './command.js';
import { type Job, unjudged } from './job.js';
import { prepare } from './prepare.js';
import { runJudge } from './run-judge.js';
import { KEEP_BUILT_FILES, layerOfACopy, type Sandbox } from './sandbox/bubblewrap.js';
import { watching } from './sandbox/watchdog.js';
import { SubmissionRunner } from './submission-runner.js';

const COPIES = 5;

const job: Job = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8'));
const runner = new SubmissionRunner(job);

function finish(outcome: Outcome): never {
  const whole = { ...outcome, steps: [...runner.steps, ...outcome.steps] };
  writeFileSync(job.outcomeFile, JSON.stringify({ outcome: whole, texts: textsUsedBy(whole) }));
  process.exit();
}

function watched<Result>(work: () => Promise<Result>): Promise<Result> {
  return job.sandbox
    ? watching(job.limits, (breach) => finish(unjudged('over-limit', breach)), work)
    : work();
}

/** Readies the sandbox for copies of the server, and gives the judge's flags for them. */
async function allowCopies(sandbox: Sandbox): Promise<string[]> {
  const { code } = await runCommand(KEEP_BUILT_FILES, { timeoutMs: job.limits.buildMs });
  if (code === 0) Object.assign(process.env, sandboxVariable(layerOfACopy(sandbox, job.limits)));
  return ['--copies', String(COPIES)];
}

// Its channel closes when the bench ends, even by SIGKILL.
process.on('disconnect', () => process.exit(1));
if (job.sandbox) Object.assign(process.env, sandboxVariable([]));

const prepared = await watched(() => prepare(job.instructions, runner));
if ('status' in prepared) finish(prepared);
const copies = job.sandbox ? await allowCopies(job.sandbox) : [];
process.send?.('built');
await once(process, 'message');
const words = [...job.judge, ...copies, '--launch', runner.shellLine(prepared.launch)];
finish({ ...(await watched(() => runJudge(words, job.limits.judgeMs))), notes: prepared.notes });
