import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ProcessTree } from '../launch/process-tree.js';

/** Kept from each end of the output: a compiler's first error and a program's last words say most. */
const KEPT_BYTES = 8192;
const DRAIN_MS = 500;

interface CommandOptions {
  readonly timeoutMs: number;
  /** Asks it to stop at the time-out, and gives it this long to. */
  readonly graceMs?: number;
  readonly signal?: AbortSignal;
  readonly env?: NodeJS.ProcessEnv;
  /** Gives a Node.js program a channel. Its message is answered when this settles, and its time then starts anew. */
  readonly onMessage?: () => Promise<void>;
  readonly onStart?: (pid: number) => void;
}

interface Ending {
  readonly code: number | null;
  readonly timedOut: boolean;
  readonly output: string;
}

class Excerpt {
  #head = Buffer.alloc(0);
  #tail = Buffer.alloc(0);
  #bytes = 0;

  add(chunk: Buffer): void {
    const room = KEPT_BYTES - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(room).subarray(-KEPT_BYTES)]).subarray(
      -KEPT_BYTES,
    );
    this.#bytes += chunk.length;
  }

  toString(): string {
    const gap = Buffer.from(this.#bytes > 2 * KEPT_BYTES ? '\n[…]\n' : '');
    return Buffer.concat([this.#head, gap, this.#tail]).toString('utf8');
  }
}

/** How to end each command that is running. */
const running = new Set<() => void>();
process.on('exit', () => {
  for (const kill of running) kill();
});

/** Runs a shell command, or a program with its arguments, and leaves none of its processes behind. */
export async function runCommand(
  command: string | readonly string[],
  options: CommandOptions,
): Promise<Ending> {
  const { timeoutMs, graceMs = 0, signal, env, onMessage } = options;
  signal?.throwIfAborted();
  const [file = '', ...args] = typeof command === 'string' ? [command] : command;
  const since = Date.now();
  const child = spawn(file, args, {
    shell: typeof command === 'string',
    detached: process.platform !== 'win32',
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'pipe', onMessage ? 'ipc' : 'ignore'],
    env,
  });
  if (child.pid === undefined)
    return { code: null, timedOut: false, output: String((await once(child, 'error'))[0]) };

  options.onStart?.(child.pid);
  const tree = new ProcessTree(child.pid, since);
  const kill = (): void => tree.kill();
  const output = new Excerpt();
  for (const pipe of [child.stdout, child.stderr]) pipe?.on('data', (chunk: Buffer) => output.add(chunk));
  let timedOut = false;
  const stop = (): void => {
    timedOut = true;
    child.kill('SIGTERM');
    timer = setTimeout(kill, graceMs);
  };
  let timer = setTimeout(stop, timeoutMs);
  child.on('message', async () => {
    clearTimeout(timer);
    await onMessage?.();
    if (!child.connected) return;
    timer = setTimeout(stop, timeoutMs);
    child.send('go on', () => {});
  });
  running.add(kill);
  signal?.addEventListener('abort', kill);

  const drained = once(child, 'close');
  await once(child, 'exit');
  clearTimeout(timer);
  kill();
  running.delete(kill);
  signal?.removeEventListener('abort', kill);
  await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
  for (const pipe of child.stdio) pipe?.destroy();
  signal?.throwIfAborted();
  return { code: child.exitCode, timedOut, output: output.toString() };
}
