// A process of its own for each submission, in the sandbox's outer layer where there is one.

import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Outcome } from '../../reports/class/model.js';
import { textsUsedBy } from '../../reports/texts-used.js';
import type { Message } from '../../text/messages.js';
import { sandboxVariable } from '../launch/sandbox-variable.js';
import { runCommand } from './command.js';
import { type Job, unjudged } from './job.js';
import { prepare } from './prepare.js';
import type { Command } from './recipes/recipe.js';
import { GRACE_MS, runJudge } from './run-judge.js';
import { KEEP_BUILT_FILES, layerOfACopy, type Sandbox } from './sandbox/bubblewrap.js';
import { watching } from './sandbox/watchdog.js';
import { SubmissionRunner } from './submission-runner.js';

const COPIES = 5;
const CLIENT_WORKER = fileURLToPath(new URL('client-worker.js', import.meta.url));

const jobFile = process.argv[2] ?? '';
const job: Job = JSON.parse(readFileSync(jobFile, 'utf8'));
const runner = new SubmissionRunner(job);

function finish(outcome: Outcome): never {
  const whole = { ...outcome, steps: [...runner.steps, ...outcome.steps] };
  writeFileSync(job.outcomeFile, JSON.stringify({ outcome: whole, texts: textsUsedBy(whole) }));
  process.exit();
}

let clientWorker: number | undefined;

function watched<Result>(work: () => Promise<Result>): Promise<Result> {
  const onBreach = (breach: Message): never => finish(unjudged('over-limit', breach));
  return job.sandbox ? watching(job.limits, onBreach, work, (pid) => pid === clientWorker) : work();
}

/** Readies the sandbox for copies of the built files, and gives what goes before a program to run it in one. */
async function allowCopies(sandbox: Sandbox): Promise<string[] | undefined> {
  const { code } = await runCommand(KEEP_BUILT_FILES, { timeoutMs: job.limits.buildMs });
  return code === 0 ? layerOfACopy(sandbox, job.limits) : undefined;
}

async function judgeClient(layer: readonly string[] | undefined, server: Command | null): Promise<void> {
  if (!job.client || !layer) return;
  await runCommand([...layer, process.execPath, CLIENT_WORKER, jobFile, JSON.stringify(server)], {
    timeoutMs: job.limits.buildMs + job.limits.clientMs + GRACE_MS,
    env: { ...process.env, ...(job.sandbox && sandboxVariable([])) },
    onStart: (pid) => {
      clientWorker = pid;
    },
  });
}

// Its channel closes when the bench ends, even by SIGKILL.
process.on('disconnect', () => process.exit(1));
if (job.sandbox) Object.assign(process.env, sandboxVariable([]));

const prepared = await watched(() => prepare(job.instructions, runner));
const layer = job.sandbox ? await allowCopies(job.sandbox) : [];
if ('status' in prepared) {
  await judgeClient(layer, null);
  finish(prepared);
}
if (job.sandbox && layer) Object.assign(process.env, sandboxVariable(layer));
process.send?.('built');
await once(process, 'message');
const copies = job.sandbox ? ['--copies', String(COPIES)] : [];
const words = [...job.judge, ...copies, '--launch', runner.shellLine(prepared.launch)];
// Both runs mostly wait, so they overlap where each has a network of its own.
const client = job.sandbox ? judgeClient(layer, prepared.launch) : undefined;
const outcome = await watched(() => runJudge(words, job.limits.judgeMs));
await (client ?? judgeClient(layer, prepared.launch));
finish({ ...outcome, notes: prepared.notes });
