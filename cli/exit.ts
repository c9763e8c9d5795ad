import { CommanderError } from 'commander';
import type { RunRecord } from '../reports/record.js';
import { DetailedError } from '../text/detailed-error.js';
import { defineTexts, type Message, UserError } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { tell } from './language.js';
import { usageMessage } from './usage.js';

/** A command ends by setting `process.exitCode` to one of these, or by throwing a `UserError`. */
export const EXIT = { ok: 0, failed: 1, usage: 2, notJudged: 3 } as const;

const texts = defineTexts('exit', {
  unfinished: {
    en: 'The command did not finish, so there is no grade and no report.',
    es: 'El comando no ha terminado, así que no hay nota ni informe.',
  },
  stalled: {
    en: 'Something awaits a promise that nothing is left to settle.',
    es: 'Algo espera una promesa que ya nada puede resolver.',
  },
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

export function sayUnfinished(cause: Message): void {
  complain(tell(cause), tell(texts.unfinished()));
  process.exitCode = EXIT.notJudged;
}

/** Set once a user's own module runs in this process. */
let onModulesError: ((error: unknown) => void) | undefined;

/** From here on, `onUncaught` takes what nobody catches, and the process ends with its command. */
export function hostModule(onUncaught: (error: unknown) => void): void {
  onModulesError = onUncaught;
}

/** Runs the command, which never ends badly without a word. */
export async function runCommand(command: () => Promise<unknown>): Promise<void> {
  const sayStalled = (): void => sayUnfinished(texts.stalled());
  process.once('beforeExit', sayStalled);
  try {
    await command();
  } catch (error) {
    process.exitCode = explainFailure(error);
  }
  process.off('beforeExit', sayStalled);
  // The module's timers and sockets would keep the process alive.
  if (onModulesError) exitWhenWritten(process.stderr);
}

export function guardProcess(): void {
  process.on('uncaughtException', (error) =>
    onModulesError ? onModulesError(error) : process.exit(explainFailure(error)),
  );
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
