import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { ProcessTree } from './process-tree.js';

export const OUTPUT_TAIL_BYTES = 4096;
const GRACE_MS = 1000;
const POLL_MS = 20;
const GUARDIAN = fileURLToPath(new URL('guardian.js', import.meta.url));

export interface Exit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

/** A launched process must not keep a finished bench waiting, nor crash it through a broken pipe. */
function release(child: ChildProcess): ChildProcess {
  child.unref();
  for (const pipe of child.stdio) (pipe as Socket | null)?.on('error', () => {}).unref();
  return child;
}

/** One start of a command. Whichever way the bench ends, all of its processes end too. */
export class ServerProcess {
  readonly tree: ProcessTree;
  readonly #child: ChildProcess;
  readonly #guardian: ChildProcess;
  readonly #kill = (): void => this.tree.kill();
  #tail = Buffer.alloc(0);
  #isDrained = false;

  /** Standard input is a pipe that stays open: servers that select() on it spin at its end. */
  static async start(command: string): Promise<ServerProcess> {
    const since = Date.now();
    const child = spawn(command, { shell: true, detached: process.platform !== 'win32', windowsHide: true });
    if (child.pid === undefined) throw (await once(child, 'error'))[0];
    return new ServerProcess(child, child.pid, since);
  }

  private constructor(child: ChildProcess, pid: number, since: number) {
    this.tree = new ProcessTree(pid, since);
    this.#child = release(child).on('close', () => {
      this.#isDrained = true;
    });
    for (const pipe of [child.stdout, child.stderr]) pipe?.on('data', (chunk: Buffer) => this.#keep(chunk));
    this.#guardian = release(
      spawn(process.execPath, [GUARDIAN, String(pid), String(since)], {
        detached: true,
        windowsHide: true,
        stdio: ['pipe', 'ignore', 'ignore'],
        env: { ...process.env, NODE_OPTIONS: '' },
      }),
    );
    process.on('exit', this.#kill);
  }

  output(): string {
    return this.#tail.toString('utf8');
  }

  /** Null while anything runs: a script may leave the server in the background and return. */
  exit(): Exit | null {
    const { exitCode: code, signalCode: signal } = this.#child;
    if (code === null && signal === null) return null;
    return code === 0 && this.tree.members().length > 0 ? null : { code, signal };
  }

  /** Asks first, so that the server can save its files. */
  async stop(): Promise<void> {
    this.tree.signal('SIGTERM');
    await this.#within(GRACE_MS, () => this.tree.members().length === 0);
    this.tree.kill();
    await this.#within(GRACE_MS, () => this.#isDrained);
    process.off('exit', this.#kill);
    this.#guardian.kill('SIGKILL');
    for (const pipe of this.#child.stdio) pipe?.destroy();
  }

  #keep(chunk: Buffer): void {
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(-OUTPUT_TAIL_BYTES)]).subarray(-OUTPUT_TAIL_BYTES);
  }

  async #within(milliseconds: number, isDone: () => boolean): Promise<void> {
    const deadline = performance.now() + milliseconds;
    while (!isDone() && performance.now() < deadline) await sleep(POLL_MS);
  }
}
