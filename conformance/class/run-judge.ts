import type { Outcome } from '../../reports/class/model.js';
import { defineTexts } from '../../text/messages.js';
import { runCommand } from './command.js';
import { unjudged } from './job.js';

/** To write the record of a run that is cut short. */
export const GRACE_MS = 20_000;

const texts = defineTexts('grading.judging', {
  slow: {
    en: 'Judging was stopped after {seconds} s. --time-limit gives it longer.',
    es: 'La evaluación se detuvo a los {seconds} s. --time-limit le da más tiempo.',
  },

  crashed: {
    en: 'The bench itself failed on this submission. Repeating the command tries it again.',
    es: 'El propio banco falló con esta entrega. Al repetir el comando se vuelve a intentar.',
  },
});

export function benchError(output: string): Outcome {
  return unjudged('error', texts.crashed(), [
    { kind: 'judge', folder: '.', command: '', failure: texts.crashed(), output },
  ]);
}

/** Runs the judge in a process of its own, where no server can hold up another's. It leaves a record if it can. */
export async function runJudge(
  words: readonly string[],
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<Outcome> {
  const { timedOut, output } = await runCommand(words, { timeoutMs, graceMs: GRACE_MS, signal });
  if (timedOut) return unjudged('timed-out', texts.slow({ seconds: timeoutMs / 1000 }));

  const steps = [{ kind: 'judge', folder: '.', command: '', failure: null, output }] as const;
  return { status: 'graded', reason: null, notes: [], steps };
}
