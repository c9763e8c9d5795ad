import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { ProcessTree, system } from './process-tree.js';
import { copyLayer } from './sandbox-variable.js';

const OUTPUT_TAIL_BYTES = 4096;
const GRACE_MS = 1000;
const POLL_MS = 2;
const LOOKS_ASLEEP = 4;
const MARK_NAME = 'RULETA_BENCH_LAUNCH';
const ORPHAN_KILLER = fileURLToPath(new URL('orphan-killer.js', import.meta.url));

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

/** One for all the starts, since starting it costs more than starting most servers. */
let orphanKiller: ChildProcess | undefined;

function startOrphanKiller(): ChildProcess {
  return release(
    spawn(process.execPath, [ORPHAN_KILLER], {
      detached: true,
      windowsHide: true,
      stdio: ['pipe', 'ignore', 'ignore'],
      env: { ...process.env, NODE_OPTIONS: '' },
    }),
  );
}

/** One start of a command. Whichever way the bench ends, all of its processes end too. */
export class ServerProcess {
  readonly tree: ProcessTree;
  readonly #child: ChildProcess;
  readonly #mark: string;
  readonly #kill = (): void => this.tree.kill();
  #tail = Buffer.alloc(0);
  #isDrained = false;

  /** Standard input is a pipe that stays open: servers that select() on it spin at its end. */
  static async start(command: string, { killsOrphans = !copyLayer() } = {}): Promise<ServerProcess> {
    if (killsOrphans) orphanKiller ??= startOrphanKiller();
    const [since, id] = [Date.now(), randomUUID()];
    const child = spawn(command, {
      shell: true,
      detached: process.platform !== 'win32',
      windowsHide: true,
      env: { ...process.env, [MARK_NAME]: id },
    });
    if (child.pid === undefined) throw (await once(child, 'error'))[0];
    return new ServerProcess(child, child.pid, since, `${MARK_NAME}=${id}`);
  }

  private constructor(child: ChildProcess, pid: number, since: number, mark: string) {
    this.tree = new ProcessTree(pid, since, mark);
    this.#mark = mark;
    this.#child = release(child).on('close', () => {
      this.#isDrained = true;
    });
    for (const pipe of [child.stdout, child.stderr]) pipe?.on('data', (chunk: Buffer) => this.#keep(chunk));
    orphanKiller?.stdin?.write(`${mark} ${pid} ${since}\n`);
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

  /**
   * Asks first, so that the server can save its files. `inAHurry` waits only while it works: Java then
   * idles for 300 ms before it ends, and a server may ignore the request.
   */
  async stop(inAHurry = false): Promise<void> {
    let looksAsleep = 0;
    const isOver = (): boolean => {
      const members = this.tree.members();
      looksAsleep = inAHurry && system.areAsleep(members) ? looksAsleep + 1 : 0;
      return members.length === 0 || looksAsleep === LOOKS_ASLEEP;
    };
    try {
      if (this.tree.signal('SIGTERM')) await this.#within(GRACE_MS, isOver);
    } catch {
      // The processes cannot be listed, and are killed without that.
    } finally {
      this.tree.kill();
      await this.#within(GRACE_MS, () => this.#isDrained);
      process.off('exit', this.#kill);
      orphanKiller?.stdin?.write(`${this.#mark}\n`);
      for (const pipe of this.#child.stdio) pipe?.destroy();
    }
  }

  #keep(chunk: Buffer): void {
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(-OUTPUT_TAIL_BYTES)]).subarray(-OUTPUT_TAIL_BYTES);
  }

  async #within(milliseconds: number, isDone: () => boolean): Promise<void> {
    const deadline = performance.now() + milliseconds;
    while (!isDone() && performance.now() < deadline) await sleep(POLL_MS);
  }
}
