// One run of `--watch`, in a process of its own: when an edit cuts it short, none of its cases meets the next server.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { RunRecord } from '../reports/record.js';
import type { JudgedRun } from './judged-run.js';

const VARIABLE = 'RULETA_BENCH_ROUND';
const GRACE_MS = 5000;

interface Round {
  /** The cases to run, where that is not all of them. */
  readonly retry?: readonly string[];
}

/** Defined in that process. */
export const ownRound: Round | undefined = process.send && JSON.parse(process.env[VARIABLE] ?? 'null');

/** What that process does: it hands its record over, and writes the reports only of a whole run. */
export function roundOf(judge: JudgedRun['judge']): JudgedRun {
  return {
    // What discovery finds would be told twice for each edit.
    judge: (setup, progress) => judge({ ...setup, onNote: () => {} }, progress),
    async deliver(record) {
      await new Promise((resolve) => process.send?.(record, undefined, {}, resolve));
      return !ownRound?.retry && record.stopped !== 'interrupted';
    },
  };
}

/** Runs this same command line once. With no record, the process has said why, or was stopped. */
export async function runRound(round: Round, signal: AbortSignal): Promise<RunRecord | undefined> {
  if (signal.aborted) return undefined;
  const [, program = '', ...words] = process.argv;
  const child = fork(program, words, {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, [VARIABLE]: JSON.stringify(round) },
  });
  let record: RunRecord | undefined;
  child.on('message', (message: RunRecord) => {
    record = message;
  });
  const stop = (): void => {
    child.kill('SIGINT');
    setTimeout(() => child.kill('SIGKILL'), GRACE_MS).unref();
  };
  signal.addEventListener('abort', stop);
  await once(child, 'close');
  signal.removeEventListener('abort', stop);
  return signal.aborted ? undefined : record;
}
