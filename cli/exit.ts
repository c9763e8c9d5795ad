import { CommanderError } from 'commander';
import type { RunRecord } from '../reports/record.js';
import { DetailedError } from '../text/detailed-error.js';
import { defineTexts, UserError } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { tell } from './language.js';
import { usageMessage } from './usage.js';

/** A command ends by setting `process.exitCode` to one of these, or by throwing a `UserError`. */
export const EXIT = { ok: 0, failed: 1, usage: 2, notJudged: 3 } as const;

const texts = defineTexts('exit', {
  bug: {
    en: 'Internal error. This is a fault in the bench, not in the server:',
    es: 'Error interno. Es un fallo del banco de pruebas, no del servidor:',
  },
});

function complain(...lines: string[]): void {
  process.stderr.write(`ruleta-bench: ${lines.join('\n')}\n`);
}

/** Tells the user what went wrong, and returns the exit code for it. */
export function explainFailure(error: unknown): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return EXIT.ok;
    if (error.code !== 'commander.help') complain(tell(usageMessage(error)));
    return EXIT.usage;
  }
  if (error instanceof UserError) {
    const lines = error instanceof DetailedError ? error.lines : [];
    complain(tell(error.detail), ...lines.map((line) => `  ${tell(line)}`));
    return EXIT.usage;
  }
  const trace = error instanceof Error ? (error.stack ?? error.message) : String(error);
  complain(tell(texts.bug()), ...trace.split('\n').map(plainText));
  return EXIT.notJudged;
}

export function guardProcess(): void {
  process.on('uncaughtException', (error) => process.exit(explainFailure(error)));
  // A reader that has seen enough (`| head`) must not cost the report files or the exit code.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
    });
  }
}

export function exitCodeOf({ cases, stopped }: RunRecord): number {
  const has = (...verdicts: string[]): boolean => cases.some(({ verdict }) => verdicts.includes(verdict));
  if (has('fail', 'blocked')) return EXIT.failed;
  return stopped !== null || has('error') || !has('pass', 'warn') ? EXIT.notJudged : EXIT.ok;
}

/** Aborts on Ctrl-C. The handlers stay on: under `npm run`, one Ctrl-C arrives twice. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  process.on('SIGINT', () => controller.abort()).on('SIGTERM', () => controller.abort());
  return controller.signal;
}

/** Ends the process once all is written, though something may still be waiting for a server. */
export function exitWhenWritten(stream: NodeJS.WritableStream): void {
  stream.write('', () => process.stdout.write('', () => process.exit()));
}
